package dev.gyre.examples.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.Callback;
import dev.gyre.loop.EventLoop;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Lines that outlast a crash. Each has a checksum, and those that wait together share one sync. */
final class WriteAheadLog {
  private final AsyncFiles files;
  private final Flaw flaw;
  private final StringBuilder unwritten = new StringBuilder();
  private List<Runnable> waiting = new ArrayList<>();
  private int fd;
  private boolean isWriting;

  WriteAheadLog(EventLoop loop, Flaw flaw) {
    this.files = AsyncFiles.of(loop);
    this.flaw = flaw;
  }

  /** Gives the records that are whole, and cuts off what a crash has torn after them. */
  void open(Path file, Consumer<String> onRecord, Runnable done) {
    files.open(
        file.toString(),
        "a",
        then(
            opened -> {
              fd = opened;
              files.readFile(
                  file.toString(),
                  then(
                      bytes -> {
                        int length = replay(new String(bytes, ISO_8859_1), onRecord);
                        files.ftruncate(
                            fd,
                            length,
                            then(cut -> files.fsync(fd, then(synced -> syncName(file, done)))));
                      }));
            }));
  }

  void append(String record) {
    unwritten.append(checksum(record)).append(' ').append(record).append('\n');
  }

  /** Runs {@code action} once all that has been appended is on the disk. */
  void afterSync(Runnable action) {
    waiting.add(action);
    if (!isWriting) {
      flush();
    }
  }

  private static int replay(String text, Consumer<String> onRecord) {
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      String[] parts = text.substring(start, end).split(" ", 2);
      if (parts.length < 2 || !parts[0].equals(checksum(parts[1]))) {
        break;
      }
      onRecord.accept(parts[1]);
      start = end + 1;
    }
    return start;
  }

  /** A new file's name is in its directory, which has to be synced by itself. */
  private void syncName(Path file, Runnable done) {
    String directory = file.toAbsolutePath().resolveSibling(".").toString();
    files.open(
        directory,
        "r",
        then(
            opened ->
                files.fsync(
                    opened, then(synced -> files.close(opened, then(closed -> done.run()))))));
  }

  private void flush() {
    List<Runnable> batch = waiting;
    waiting = new ArrayList<>();
    isWriting = true;
    Runnable finish =
        () -> {
          batch.forEach(Runnable::run);
          isWriting = false;
          if (!waiting.isEmpty()) {
            flush();
          }
        };
    if (unwritten.isEmpty()) {
      finish.run();
    } else {
      ByteBuffer bytes = ISO_8859_1.encode(unwritten.toString());
      unwritten.setLength(0);
      write(bytes, finish);
    }
  }

  private void write(ByteBuffer bytes, Runnable done) {
    if (bytes.hasRemaining()) {
      files.write(fd, bytes, AsyncFiles.CURRENT_POSITION, then(count -> write(bytes, done)));
    } else if (flaw == Flaw.MISSING_SYNC) {
      done.run();
    } else {
      files.fdatasync(fd, then(synced -> done.run()));
    }
  }

  private static String checksum(String record) {
    CRC32 sum = new CRC32();
    sum.update(record.getBytes(ISO_8859_1));
    return Long.toHexString(sum.getValue());
  }

  /** After a failure nobody knows what the disk holds, so it ends the server. */
  private static <T extends @Nullable Object> Callback<T> then(Consumer<T> next) {
    return (error, result) -> {
      if (error != null) {
        throw error;
      }
      next.accept(result);
    };
  }
}
