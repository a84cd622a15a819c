package dev.gyre.engine.v8;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Compiled code on disk: for each function its key, length and checksum, and then the code. V8
 * trusts what it is given, so each is checked before use. Anything amiss only means compiling
 * again.
 */
final class CodeFile {
  private static final int HEADER_BYTES = 16;
  private static final long MOST_BYTES_IN_FOLDER = 256L << 20;
  private static final String SUFFIX = ".code";

  private final Map<Long, ByteBuffer> entries = new HashMap<>();

  private CodeFile() {}

  static CodeFile read(@Nullable Path path) {
    CodeFile file = new CodeFile();
    if (path == null || !path.toFile().exists()) {
      return file;
    }
    try (InputStream in = new FileInputStream(path.toFile())) {
      ByteBuffer all = ByteBuffer.wrap(in.readAllBytes());
      while (all.hasRemaining()) {
        int at = all.position();
        int length = HEADER_BYTES + Math.max(0, all.getInt(at + 8));
        file.entries.put(all.getLong(at), all.slice(at, length));
        all.position(at + length);
      }
    } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException damaged) {
      // What was read so far still serves.
    }
    return file;
  }

  @Nullable ByteBuffer find(long key) {
    ByteBuffer entry = entries.get(key);
    if (entry == null) {
      return null;
    }
    ByteBuffer code = entry.slice(HEADER_BYTES, entry.limit() - HEADER_BYTES);
    return checksum(code) == entry.getInt(12) ? code : null;
  }

  private static int checksum(ByteBuffer code) {
    CRC32 checksum = new CRC32();
    checksum.update(code.duplicate());
    return (int) checksum.getValue();
  }

  /** Replaces the file at one stroke, since other processes may be reading it. */
  static void write(Path path, Map<Long, ByteBuffer> code) {
    Path folder = requireNonNull(path.getParent());
    try {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Path draft = Files.createTempFile(folder, "draft", SUFFIX);
      try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        for (Map.Entry<Long, ByteBuffer> entry : code.entrySet()) {
          ByteBuffer bytes = entry.getValue().duplicate();
          ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).putLong(entry.getKey());
          header.putInt(bytes.remaining()).putInt(checksum(bytes)).flip();
          out.write(new ByteBuffer[] {header, bytes});
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
      deleteOldest(folder.toFile());
    } catch (IOException unwritable) {
      // The next run compiles again.
    }
  }

  private static void deleteOldest(File folder) throws IOException {
    record Stored(Path path, long modified, long bytes) {}
    List<Stored> files = new ArrayList<>();
    for (File file : requireNonNullElse(folder.listFiles(), new File[0])) {
      if (file.getName().endsWith(SUFFIX)) {
        files.add(new Stored(file.toPath(), file.lastModified(), file.length()));
      }
    }
    files.sort(Comparator.comparingLong(Stored::modified).reversed());
    long bytes = 0;
    for (Stored file : files) {
      bytes += file.bytes();
      if (bytes > MOST_BYTES_IN_FOLDER) {
        Files.deleteIfExists(file.path());
      }
    }
  }
}
