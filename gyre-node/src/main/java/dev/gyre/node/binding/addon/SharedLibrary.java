package dev.gyre.node.binding.addon;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ELF file's headers for what the system's loader gets wrong. That crashes on a file that
 * is cut short, says "no such file" of one for another processor, and would link one to libnode.
 */
final class SharedLibrary {
  private static final int MAGIC = 0x464c457f;
  private static final int HEADER_BYTES = 64;
  private static final int SEGMENT_BYTES = 56;
  private static final int SECTION_BYTES = 64;
  private static final int ENTRY_BYTES = 16;
  private static final int CLASS_64 = 2;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;
  private static final int LONGEST_NAME = 64;
  private static final Map<Integer, String> PROCESSORS =
      Map.of(3, "x86", 21, "ppc64le", 40, "arm", 62, "amd64", 183, "aarch64", 243, "riscv64");
  private static final Pattern OF_NODE = Pattern.compile("lib(node|uv|v8)\\.so.*");

  private record Segment(int type, long offset, long address, long bytes) {}

  private final FileChannel file;

  private SharedLibrary(FileChannel file) {
    this.file = file;
  }

  /** Why the file cannot be loaded, or null if nothing is seen to be wrong. */
  static @Nullable String objectionTo(String name) {
    try {
      Path path = Path.of(name);
      if (!Files.isRegularFile(path)) {
        return Files.exists(path) ? "it is not a file" : "there is no such file on the disk";
      }
      try (FileChannel file = FileChannel.open(path)) {
        return new SharedLibrary(file).objection();
      }
    } catch (EOFException e) {
      return "it is truncated or damaged: its headers point past its end";
    } catch (AccessDeniedException e) {
      return "it may not be read";
    } catch (IOException | InvalidPathException e) {
      return "it cannot be read: " + e.getMessage();
    }
  }

  private @Nullable String objection() throws IOException {
    if (file.size() < Integer.BYTES || read(0, Integer.BYTES).getInt() != MAGIC) {
      return "it is not an ELF library, as add-ons for Linux are";
    }
    ByteBuffer header = read(0, HEADER_BYTES);
    String processor = PROCESSORS.getOrDefault((int) header.getShort(18), "another processor");
    String own = System.getProperty("os.arch");
    if (!processor.equals(own)) {
      return "it is built for %s, and this machine's architecture is %s".formatted(processor, own);
    } else if (header.get(4) != CLASS_64) {
      return "it is built for a 32-bit architecture";
    }
    checkWithin(header.getLong(40), (long) SECTION_BYTES * header.getChar(60));
    for (String library : neededLibraries(segments(header.getLong(32), header.getChar(56)))) {
      if (OF_NODE.matcher(library).matches()) {
        return "it is linked to " + library + ", and Gyre offers add-ons only Node-API";
      }
    }
    return null;
  }

  private List<Segment> segments(long offset, int count) throws IOException {
    ByteBuffer table = read(offset, count * SEGMENT_BYTES);
    List<Segment> segments = new ArrayList<>();
    for (int at = 0; at < table.limit(); at += SEGMENT_BYTES) {
      Segment segment =
          new Segment(
              table.getInt(at),
              table.getLong(at + 8),
              table.getLong(at + 16),
              table.getLong(at + 32));
      checkWithin(segment.offset, segment.bytes);
      segments.add(segment);
    }
    return segments;
  }

  private List<String> neededLibraries(List<Segment> segments) throws IOException {
    List<Long> places = new ArrayList<>();
    long strings = -1;
    for (Segment segment : segments) {
      for (long at = 0; segment.type == PT_DYNAMIC && at < segment.bytes; at += ENTRY_BYTES) {
        ByteBuffer entry = read(segment.offset + at, ENTRY_BYTES);
        long tag = entry.getLong();
        if (tag == 0) {
          break;
        } else if (tag == DT_NEEDED) {
          places.add(entry.getLong());
        } else if (tag == DT_STRTAB) {
          strings = offsetOf(entry.getLong(), segments);
        }
      }
    }
    if (strings < 0) {
      throw new IOException("it has no table of names, and so is damaged or no shared library");
    }
    List<String> names = new ArrayList<>();
    for (long place : places) {
      int length = (int) Math.min(LONGEST_NAME, file.size() - strings - place);
      names.add(ISO_8859_1.decode(read(strings + place, length)).toString().split("\0", 2)[0]);
    }
    return names;
  }

  private static long offsetOf(long address, List<Segment> segments) {
    for (Segment segment : segments) {
      long within = address - segment.address;
      if (segment.type == PT_LOAD && within >= 0 && within < segment.bytes) {
        return segment.offset + within;
      }
    }
    return -1;
  }

  private void checkWithin(long offset, long bytes) throws IOException {
    if (offset < 0 || bytes < 0 || bytes > file.size() - offset) {
      throw new EOFException();
    }
  }

  private ByteBuffer read(long offset, int bytes) throws IOException {
    checkWithin(offset, bytes);
    ByteBuffer buffer = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    while (buffer.hasRemaining()) {
      if (file.read(buffer, offset + buffer.position()) < 0) {
        throw new EOFException();
      }
    }
    return buffer.flip();
  }
}
