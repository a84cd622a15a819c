package dev.gyre.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.Work;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@org.junit.jupiter.api.Timeout(60)
class AsyncFilesTest {
  @TempDir Path directory;
  private final List<String> trips = new ArrayList<>();
  private final List<Object> heard = new ArrayList<>();
  private EventLoop loop;
  private AsyncFiles fs;

  @BeforeEach
  void openLoop() {
    loop = EventLoop.builder().poolSize(1).build();
    fs = AsyncFiles.of(loop);
    LoopControl.of(loop)
        .addObserver(
            new LoopObserver() {
              @Override
              public void scheduled(CallbackQueue queue, Object source) {
                if (source instanceof Work work && work.fileOperation() != null) {
                  trips.add(work.fileOperation().footprint().syscall());
                }
              }
            });
  }

  @AfterEach
  void closeLoop() {
    loop.close();
  }

  private String at(String name) {
    return directory.resolve(name).toString();
  }

  private <T> Callback<T> hear() {
    return (error, result) -> heard.add(error == null ? result : error.code());
  }

  @Test
  void readFileTakesFourTypedTripsAndOneMoreForEach512KiB() throws Exception {
    byte[] large = new byte[(512 << 10) + 1];
    new Random(1).nextBytes(large);
    Files.write(directory.resolve("large"), large);
    Files.writeString(directory.resolve("small"), "\uFEFFa\r\n中");
    fs.readFile(at("small"), hear());
    loop.run();
    assertThat(trips).containsExactly("open", "fstat", "read", "close");
    trips.clear();
    fs.readFile(at("large"), hear());
    loop.run();
    assertThat(trips).containsExactly("open", "fstat", "read", "read", "close");
    assertThat(heard).containsExactly("\uFEFFa\r\n中".getBytes(UTF_8), large);
  }

  @Test
  void aFailedReadFileClosesWhatItOpened() throws Exception {
    try (var sparse = new RandomAccessFile(at("huge"), "rw")) {
      sparse.setLength(1L << 31);
    }
    for (String name : List.of("missing", ".", "huge")) {
      fs.readFile(at(name), hear());
      loop.run();
    }
    assertThat(heard).containsExactly(ErrorCode.ENOENT, ErrorCode.EISDIR, ErrorCode.EFBIG);
    assertThat(String.join(" ", trips)).isEqualTo("open open fstat read close open fstat close");
  }

  @Test
  void writeFileTakesThreeTripsAndAppendFileAdds() {
    fs.writeFile(at("a"), "one".getBytes(UTF_8), hear());
    loop.run();
    assertThat(trips).containsExactly("open", "write", "close");
    fs.appendFile(at("a"), "two".getBytes(UTF_8), hear());
    loop.run();
    assertThat(directory.resolve("a")).hasContent("onetwo");
  }

  @Test
  void aReadAdvancesItsBuffersBeforeTheCallback() throws Exception {
    Files.writeString(directory.resolve("a"), "abcde");
    var buffers = List.of(ByteBuffer.allocate(3), ByteBuffer.allocate(3));
    fs.open(
        at("a"),
        "r",
        (error, fd) ->
            fs.readv(
                fd,
                buffers,
                1,
                (failure, count) ->
                    heard.addAll(
                        List.of(count, buffers.get(0).position(), buffers.get(1).position()))));
    loop.run();
    assertThat(heard).containsExactly(4, 3, 1);
  }

  @Test
  void aCancelledRequestHasNoEffect() {
    var gate = new Semaphore(0);
    loop.queueWork(() -> gate.tryAcquire(1, TimeUnit.MINUTES), (error, passed) -> {});
    assertThat(fs.mkdir(at("never"), hear()).cancel()).isTrue();
    gate.release();
    loop.run();
    assertThat(heard).containsExactly(ErrorCode.ECANCELED);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void misuseThrowsAtOnce() {
    assertThatThrownBy(() -> fs.open(at("a"), "rw", hear())).hasMessageContaining("not \"rw\"");
    assertThatThrownBy(() -> fs.unlink(null, hear())).hasMessage("path");
    assertThatThrownBy(() -> CompletableFuture.runAsync(() -> fs.stat(".", hear())).join())
        .hasMessageContaining("stat() was called on thread");
    assertThat(loop.isAlive()).isFalse();
  }

  @Test
  void aWatcherKeepsTheLoopAliveAndIsSilentOnceClosed() throws Exception {
    List<FileWatcher> watcher = new ArrayList<>();
    watcher.add(
        FileWatcher.watch(
            loop,
            directory.toString(),
            event -> {
              heard.add(event);
              watcher.get(0).close(() -> heard.add("closed"));
            }));
    Files.createFile(directory.resolve("first"));
    Files.createFile(directory.resolve("second"));
    loop.run();
    assertThat(heard).containsExactly(new FileEvent(FileEvent.Kind.RENAME, "first"), "closed");
  }
}
