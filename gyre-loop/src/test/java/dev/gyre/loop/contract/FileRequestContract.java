package dev.gyre.loop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.AsyncFiles;
import dev.gyre.loop.Callback;
import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.FileWatcher;
import dev.gyre.loop.VolumeStats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each file request through the loop. {@link FileBackendContract} has the hard cases. */
abstract class FileRequestContract extends LoopFixture {
  @TempDir Path folder;
  private AsyncFiles fs;

  FileRequestContract(BackendContract contract) {
    super(contract);
  }

  @BeforeEach
  void openFiles() {
    fs = AsyncFiles.of(loop);
  }

  private String at(String name) {
    return folder + "/" + name;
  }

  private void succeeds(Consumer<Callback<Void>> request) {
    resultOf(request);
  }

  private FileStats stat(String name) {
    return resultOf(done -> fs.stat(at(name), done));
  }

  private int open(String name, String flags) {
    return this.<Integer>resultOf(done -> fs.open(at(name), flags, done));
  }

  @Test
  void wholeFilesAreWrittenCopiedAndRead() {
    succeeds(done -> fs.writeFile(at("a b"), "\uFEFF一\r\n".getBytes(UTF_8), done));
    succeeds(done -> fs.appendFile(at("a b"), "二".getBytes(UTF_8), done));
    succeeds(done -> fs.copyFile(at("a b"), at("copy"), done));
    byte[] content = resultOf(done -> fs.readFile(at("copy"), done));
    assertThat(content).asString(UTF_8).isEqualTo("\uFEFF一\r\n二");
  }

  @Test
  void aDescriptorIsWrittenCutSyncedSentAndRead() {
    int fd = open("a", "w+");
    int written = resultOf(done -> fs.writev(fd, List.of(bytes("abc"), bytes("def")), 0, done));
    assertThat(written).isEqualTo(6);
    this.<Integer>resultOf(done -> fs.write(fd, bytes("B"), 1, done));
    succeeds(done -> fs.ftruncate(fd, 5, done));
    succeeds(done -> fs.fsync(fd, done));
    succeeds(done -> fs.fdatasync(fd, done));
    ByteBuffer buffer = ByteBuffer.allocate(9);
    this.<Integer>resultOf(done -> fs.read(fd, buffer, AsyncFiles.CURRENT_POSITION, done));
    assertThat(text(buffer.flip())).isEqualTo("aBcde");

    int target = open("b", "w");
    long sent = resultOf(done -> fs.sendFile(fd, target, 1, 3, done));
    assertThat(sent).isEqualTo(3);
    assertThat(folder.resolve("b")).hasContent("Bcd");
    succeeds(done -> fs.close(fd, done));
    fs.fstat(fd, noting("fstat"));
    loop.run();
    assertThat(log).containsExactly("poll: fstat EBADF");
  }

  @Test
  void attributesAreSetByNameByLinkAndByDescriptor() {
    int fd = open("a", "w");
    succeeds(done -> fs.symlink("a", at("link"), done));
    succeeds(done -> fs.chmod(at("link"), 0640, done));
    assertThat(stat("a").mode() & 0777).isEqualTo(0640);
    succeeds(done -> fs.fchmod(fd, 0600, done));
    assertThat(stat("a").mode() & 0777).isEqualTo(0600);

    int uid = (int) stat("a").uid();
    succeeds(done -> fs.chown(at("a"), uid, -1, done));
    succeeds(done -> fs.lchown(at("link"), uid, -1, done));
    succeeds(done -> fs.fchown(fd, uid, -1, done));

    succeeds(done -> fs.utimes(at("link"), Instant.EPOCH, Instant.ofEpochSecond(1), done));
    assertThat(stat("a").modified().getEpochSecond()).isEqualTo(1);
    succeeds(done -> fs.futimes(fd, Instant.EPOCH, Instant.ofEpochSecond(2), done));
    succeeds(done -> fs.lutimes(at("link"), Instant.EPOCH, Instant.ofEpochSecond(3), done));
    FileStats file = resultOf(done -> fs.fstat(fd, done));
    FileStats link = resultOf(done -> fs.lstat(at("link"), done));
    assertThat(file.modified().getEpochSecond()).isEqualTo(2);
    assertThat(link.modified().getEpochSecond()).isEqualTo(3);

    VolumeStats volume = resultOf(done -> fs.statfs(at("a"), done));
    assertThat(volume.blocks()).isPositive();
    succeeds(done -> fs.access(at("a"), 6, done));
    fs.access(at("a"), 1, noting("execute"));
    loop.run();
    assertThat(log).containsExactly("poll: execute EACCES");
  }

  @Test
  void namesAreMadeMovedListedAndRemoved() throws IOException {
    Files.createFile(folder.resolve("a"));
    succeeds(done -> fs.mkdir(at("d"), done));
    succeeds(done -> fs.link(at("a"), at("d/hard"), done));
    succeeds(done -> fs.rename(at("a"), at("d/moved"), done));
    succeeds(done -> fs.symlink("moved", at("d/soft"), done));
    assertThat(stat("d/soft").links()).isEqualTo(2);
    String content = resultOf(done -> fs.readlink(at("d/soft"), done));
    String real = resultOf(done -> fs.realpath(at("d/soft"), done));
    assertThat(content).isEqualTo("moved");
    assertThat(real).isEqualTo(folder.toRealPath() + "/d/moved");

    succeeds(done -> fs.unlink(at("d/hard"), done));
    List<DirectoryEntry> all = resultOf(done -> fs.readdir(at("d"), done));
    assertThat(all)
        .containsExactly(
            new DirectoryEntry("moved", FileType.FILE),
            new DirectoryEntry("soft", FileType.SYMBOLIC_LINK));
    int directory = resultOf(done -> fs.opendir(at("d"), done));
    List<DirectoryEntry> some = resultOf(done -> fs.readEntries(directory, 1, done));
    assertThat(some).hasSize(1).isSubsetOf(all);

    String temporary = resultOf(done -> fs.mkdtemp(at("t-"), done));
    assertThat(Path.of(temporary)).isEmptyDirectory();
    succeeds(done -> fs.rmdir(temporary, done));
    assertThat(Path.of(temporary)).doesNotExist();
  }

  @Test
  void aWatcherHearsANameAppearAndAFileChange() throws IOException {
    FileWatcher watcher =
        FileWatcher.watch(
            loop, folder.toString(), event -> note(event.kind() + " " + event.name()));
    Path file = Files.createFile(folder.resolve("a b"));
    runUntil(() -> !log.isEmpty());
    Files.writeString(file, "more");
    runUntil(() -> log.size() > 1);
    watcher.close();
    assertThat(log).startsWith("poll: RENAME a b", "poll: CHANGE a b");
    assertRefused(ErrorCode.ENOENT, () -> FileWatcher.watch(loop, at("none"), event -> {}));
  }
}
