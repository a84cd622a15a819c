package dev.gyre.loop.contract;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.VolumeStats;
import dev.gyre.loop.spi.AttributeOperation.Access;
import dev.gyre.loop.spi.AttributeOperation.ChangeMode;
import dev.gyre.loop.spi.AttributeOperation.ChangeOwner;
import dev.gyre.loop.spi.AttributeOperation.ChangeTimes;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.AttributeOperation.StatVolume;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DescriptorOperation.SendFile;
import dev.gyre.loop.spi.DescriptorOperation.Sync;
import dev.gyre.loop.spi.DescriptorOperation.Truncate;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.DirectoryOperation.MakeTempDirectory;
import dev.gyre.loop.spi.DirectoryOperation.OpenDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ReadDirectory;
import dev.gyre.loop.spi.DirectoryOperation.RemoveDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.FileOperation;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.HardLink;
import dev.gyre.loop.spi.NameOperation.MakeTempFile;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.RealPath;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.NameOperation.TempFile;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link FileBackend} must do on a POSIX file system. */
@Timeout(60)
public abstract class FileBackendContract {
  @TempDir protected Path directory;
  protected FileBackend files;

  protected abstract FileBackend newFiles();

  @BeforeEach
  void openBackend() {
    files = newFiles();
  }

  @AfterEach
  void closeBackend() {
    files.close();
  }

  protected final String at(String name) {
    return directory + "/" + name;
  }

  protected final int open(String name, String flags) {
    return files.open(new Open(at(name), OpenFlags.parse(flags), 0644));
  }

  protected final int write(int fd, String text, long position) {
    return files.write(new Write(fd, List.of(UTF_8.encode(text)), position));
  }

  protected final String read(int fd, int length, long position) {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    return new String(
        buffer.array(), 0, files.read(new Read(fd, List.of(buffer), position)), UTF_8);
  }

  protected final void put(String name, String text) {
    int fd = open(name, "w");
    write(fd, text, CURRENT_POSITION);
    files.close(new Close(fd));
  }

  protected final String content(String name) {
    return read(open(name, "r"), 1000, CURRENT_POSITION);
  }

  protected final FileStats stat(String name) {
    return files.stat(new Stat(FileTarget.path(at(name))));
  }

  protected final void assertFails(ErrorCode code, FileOperation<?> operation) {
    assertThatThrownBy(() -> operation.performOn(files))
        .isInstanceOf(SystemException.class)
        .hasMessage(operation.failure(code).getMessage());
  }

  private void mkdir(String name) {
    files.makeDirectory(new MakeDirectory(at(name), 0755));
  }

  @Test
  void aPositionedTransferLeavesTheDescriptorsOwnPositionAlone() {
    int fd = open("a", "w+");
    write(fd, "hello world", 0);
    assertThat(read(fd, 5, CURRENT_POSITION)).isEqualTo("hello");
    assertThat(read(fd, 3, 6)).isEqualTo("wor");
    write(fd, "!", CURRENT_POSITION);
    files.sync(new Sync(fd, true));
    assertThat(content("a")).isEqualTo("hello!world");
    assertThat(read(fd, 5, 100)).isEmpty();
  }

  @Test
  void vectorsAreTakenInOrderAndKeepTheirPositions() {
    int fd = open("a", "w+");
    var parts = List.of(UTF_8.encode("ab"), ByteBuffer.allocate(0), UTF_8.encode("cde"));
    assertThat(files.write(new Write(fd, parts, 0))).isEqualTo(5);
    ByteBuffer heap = ByteBuffer.allocate(4).position(1);
    ByteBuffer direct = ByteBuffer.allocateDirect(9);
    assertThat(files.read(new Read(fd, List.of(heap, direct), 0))).isEqualTo(5);
    assertThat(UTF_8.decode(heap) + "|" + UTF_8.decode(direct.limit(2))).isEqualTo("abc|de");
    assertThat(parts.get(2).remaining()).isEqualTo(3);
  }

  @Test
  void aLargeTransferIsWhole() {
    byte[] bytes = new byte[9_000_001];
    new Random(1).nextBytes(bytes);
    int fd = open("a", "w+");
    assertThat(files.write(new Write(fd, List.of(ByteBuffer.wrap(bytes)), 3)))
        .isEqualTo(bytes.length);
    ByteBuffer back = ByteBuffer.allocate(bytes.length);
    assertThat(files.read(new Read(fd, List.of(back), 3))).isEqualTo(bytes.length);
    assertThat(Arrays.mismatch(back.array(), bytes)).isEqualTo(-1);
  }

  @Test
  void appendingGoesToTheEndWhateverWasRead() {
    put("a", "one");
    int fd = open("a", "a+");
    assertThat(read(fd, 1, CURRENT_POSITION)).isEqualTo("o");
    write(fd, "two", CURRENT_POSITION);
    write(open("a", "a"), "three", 0);
    assertThat(content("a")).isEqualTo("onetwothree");
  }

  @Test
  void truncatingCutsOrAddsZeros() {
    put("a", "abcdef");
    int fd = open("a", "r+");
    files.truncate(new Truncate(fd, 2));
    files.truncate(new Truncate(fd, 4));
    assertThat(content("a")).isEqualTo("ab\0\0");
    assertFails(ErrorCode.EINVAL, new Truncate(open("a", "r"), 0));
  }

  @Test
  void aDescriptorWorksOnlyAsItWasOpenedAndUntilItIsClosed() {
    put("a", "text");
    List<ByteBuffer> buffer = List.of(ByteBuffer.allocate(1));
    assertFails(ErrorCode.EBADF, new Write(open("a", "r"), buffer, CURRENT_POSITION));
    assertFails(ErrorCode.EBADF, new Read(open("a", "a"), buffer, CURRENT_POSITION));
    assertFails(ErrorCode.EISDIR, new Read(open(".", "r"), buffer, CURRENT_POSITION));
    assertFails(ErrorCode.EBADF, new Close(1 << 30));
    assertFails(ErrorCode.EBADF, new Stat(FileTarget.descriptor(-100)));
  }

  @Test
  void failuresHavePosixCodes() {
    put("file", "");
    mkdir("full");
    put("full/entry", "");
    files.symbolicLink(new SymbolicLink("loop", at("loop")));
    assertFails(ErrorCode.ENOENT, new Open(at("missing"), OpenFlags.READ_ONLY, 0));
    assertFails(ErrorCode.ENOENT, new Stat(FileTarget.path("")));
    assertFails(ErrorCode.ENOENT, new Access(at("missing"), 0));
    assertFails(ErrorCode.ENOENT, new Rename(at("missing"), at("other")));
    assertFails(ErrorCode.EACCES, new Access(at("file"), 1));
    assertFails(ErrorCode.EEXIST, new Open(at("file"), OpenFlags.parse("wx"), 0644));
    assertFails(ErrorCode.EEXIST, new MakeDirectory(at("file"), 0755));
    assertFails(ErrorCode.EEXIST, new HardLink(at("file"), at("full")));
    assertFails(ErrorCode.EISDIR, new Open(at("full"), OpenFlags.parse("w"), 0644));
    assertFails(ErrorCode.EISDIR, new Unlink(at("full")));
    assertFails(ErrorCode.EISDIR, new Rename(at("file"), at("full")));
    assertFails(ErrorCode.ENOTDIR, new Stat(FileTarget.path(at("file/"))));
    assertFails(ErrorCode.ENOTDIR, new Stat(FileTarget.path(at("file/below"))));
    assertFails(ErrorCode.ENOTDIR, new Open(at("file/below"), OpenFlags.READ_ONLY, 0));
    assertFails(ErrorCode.ENOTDIR, new RemoveDirectory(at("file")));
    assertFails(ErrorCode.ENOTDIR, new ScanDirectory(at("file")));
    assertFails(ErrorCode.ENOTDIR, new OpenDirectory(at("file")));
    assertFails(ErrorCode.ENOTEMPTY, new RemoveDirectory(at("full")));
    assertFails(ErrorCode.EINVAL, new ReadLink(at("file")));
    assertFails(ErrorCode.EINVAL, new Unlink(at("file\0.bak")));
    assertFails(ErrorCode.ELOOP, new Stat(FileTarget.path(at("loop"))));
    assertFails(ErrorCode.ELOOP, new Open(at("loop"), OpenFlags.NO_FOLLOW, 0));
    assertFails(ErrorCode.ENAMETOOLONG, new MakeDirectory(at("n".repeat(300)), 0755));
    assertFails(ErrorCode.ENAMETOOLONG, new Stat(FileTarget.path(at("no/".repeat(1400) + "n"))));
  }

  @Test
  void anErrorReadsAsInNode() {
    assertThatThrownBy(() -> files.rename(new Rename(at("a"), at("b"))))
        .hasMessage("ENOENT: no such file or directory, rename '%s' -> '%s'", at("a"), at("b"));
  }

  @Test
  void attributesCanBeSetAndRead() {
    put("a", "12345");
    FileTarget open = FileTarget.descriptor(open("a", "r"));
    Instant accessed = Instant.parse("2001-02-03T04:05:06.789Z");
    Instant modified = Instant.parse("2040-01-01T00:00:00.000001Z");
    files.changeMode(new ChangeMode(open, 0640));
    files.changeOwner(new ChangeOwner(open, -1, (int) stat("a").gid()));
    files.changeTimes(new ChangeTimes(FileTarget.path(at("a")), accessed, modified));
    FileStats stats = files.stat(new Stat(open));
    assertThat(stats).isEqualTo(stat("a"));
    assertThat(
            List.of(stats.mode(), stats.size(), stats.links(), stats.accessed(), stats.modified()))
        .isEqualTo(List.of(0100640, 5L, 1L, accessed, modified));
    VolumeStats volume = files.statVolume(new StatVolume(at("a")));
    assertThat(volume.blocks()).isPositive().isGreaterThanOrEqualTo(volume.freeBlocks());
  }

  @Test
  void anOpenFileOutlivesItsName() {
    int fd = open("a", "w+");
    files.rename(new Rename(at("a"), at("b")));
    files.changeMode(new ChangeMode(FileTarget.descriptor(fd), 0600));
    assertThat(stat("b").mode()).isEqualTo(0100600);
    files.unlink(new Unlink(at("b")));
    put("b", "another file");
    write(fd, "kept", 0);
    FileStats stats = files.stat(new Stat(FileTarget.descriptor(fd)));
    assertThat(List.of(stats.size(), stats.links())).isEqualTo(List.of(4L, 0L));
  }

  @Test
  void linksAreFollowedUnlessTheTargetSaysOtherwise() throws Exception {
    put("a", "text");
    files.symbolicLink(new SymbolicLink("a", at("soft")));
    files.hardLink(new HardLink(at("a"), at("hard")));
    assertThat(stat("soft").inode()).isEqualTo(stat("hard").inode());
    assertThat(stat("a").links()).isEqualTo(2);
    assertThat(files.stat(new Stat(FileTarget.link(at("soft")))).type())
        .isEqualTo(FileType.SYMBOLIC_LINK);
    assertThat(files.readLink(new ReadLink(at("soft")))).isEqualTo("a");
    assertThat(files.realPath(new RealPath(at("./soft")))).isEqualTo(directory.toRealPath() + "/a");
  }

  @Test
  void aCopyTakesContentAndModeAndNeverDestroysItsSource() {
    put("a", "short");
    put("b", "something longer");
    files.changeMode(new ChangeMode(FileTarget.path(at("a")), 0751));
    assertFails(ErrorCode.EEXIST, new CopyFile(at("a"), at("b"), CopyFile.EXCLUSIVE));
    assertFails(ErrorCode.EISDIR, new CopyFile(at("."), at("b"), 0));
    assertThat(content("b")).isEqualTo("something longer");
    files.copyFile(new CopyFile(at("a"), at("b"), CopyFile.CLONE));
    files.copyFile(new CopyFile(at("a"), at("./a"), 0));
    assertThat(List.of(content("a"), content("b"), stat("b").mode()))
        .isEqualTo(List.of("short", "short", 0100751));
  }

  @Test
  void rootsCopyOfASetIdFileStaysItsOwners() {
    put("theirs", "text");
    put("existing", "old");
    assumeTrue(stat("theirs").uid() == 0, "Only root can give a file away");
    files.changeOwner(new ChangeOwner(FileTarget.path(at("theirs")), 12345, 12346));
    files.changeMode(new ChangeMode(FileTarget.path(at("theirs")), 06755));
    for (String name : List.of("new", "existing")) {
      files.copyFile(new CopyFile(at("theirs"), at(name), 0));
      assertThat(stat(name))
          .extracting(FileStats::uid, FileStats::gid, FileStats::mode)
          .containsExactly(12345L, 12346L, 0106755);
    }
  }

  @Test
  void aCopyThatCannotTakeItsSourcesOwnerLosesTheSetIdBits() {
    assertThat(CopyFile.modeOfCopy(06755, false, true)).isEqualTo(02755);
    assertThat(CopyFile.modeOfCopy(06755, true, false)).isEqualTo(04755);
  }

  @Test
  void anyNameComesBackAsItWasGiven() {
    String notUtf8 = FileNames.decode(new byte[] {'a', '%', (byte) 0xFF, (byte) 0xC3});
    List<String> names = List.of(notUtf8, "中 文", "\uFFFD", "😀");
    names.forEach(this::mkdir);
    assertThat(files.scanDirectory(new ScanDirectory(at("."))))
        .map(DirectoryEntry::name)
        .isEqualTo(names);
    for (String name : names) {
      put(name + "/" + name, name + "!");
      files.symbolicLink(new SymbolicLink("../" + name + "/" + name, at(name + "/link")));
      assertThat(files.readLink(new ReadLink(at(name + "/link"))))
          .isEqualTo("../" + name + "/" + name);
      assertThat(files.realPath(new RealPath(at(name + "/link")))).endsWith(name + "/" + name);
      assertThat(files.realPath(new RealPath(at(name)))).endsWith("/" + name);
      assertThat(content(name + "/link")).endsWith("!");
      assertFails(ErrorCode.ENOENT, new Unlink(at(name + "/none")));
      files.unlink(new Unlink(at(name + "/" + name)));
      files.unlink(new Unlink(at(name + "/link")));
      files.removeDirectory(new RemoveDirectory(at(name)));
    }
  }

  @Test
  void sendFileCopiesARangeEvenToAFileOpenedToAppend() {
    put("a", "0123456789");
    assertThat(files.sendFile(new SendFile(open("a", "r"), open("b", "w"), 2, 3))).isEqualTo(3);
    assertThat(files.sendFile(new SendFile(open("a", "r"), open("b", "a"), 8, 99))).isEqualTo(2);
    assertThat(content("b")).isEqualTo("23489");
  }

  @Test
  void aDirectoryIsListedWholeInOrderOrInParts() {
    mkdir("b c");
    put("B", "");
    files.symbolicLink(new SymbolicLink("b c", at("a")));
    var expected =
        List.of(
            new DirectoryEntry("B", FileType.FILE),
            new DirectoryEntry("a", FileType.SYMBOLIC_LINK),
            new DirectoryEntry("b c", FileType.DIRECTORY));
    assertThat(files.scanDirectory(new ScanDirectory(at(".")))).isEqualTo(expected);
    int fd = files.openDirectory(new OpenDirectory(at(".")));
    List<DirectoryEntry> parts = new ArrayList<>(files.readDirectory(new ReadDirectory(fd, 2)));
    assertThat(parts).hasSize(2);
    parts.addAll(files.readDirectory(new ReadDirectory(fd, 2)));
    assertThat(parts).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(files.readDirectory(new ReadDirectory(fd, 2))).isEmpty();
  }

  @Test
  void temporaryNamesAreNewAndPrivate() {
    String made = files.makeTempDirectory(new MakeTempDirectory(at("t-")));
    TempFile file = files.makeTempFile(new MakeTempFile(at("t-")));
    write(file.fd(), "x", 0);
    assertThat(List.of(made, file.path())).allMatch(path -> path.matches(".*/t-[A-Za-z0-9]{6}"));
    assertThat(files.stat(new Stat(FileTarget.path(made))).mode()).isEqualTo(040700);
    assertThat(files.stat(new Stat(FileTarget.path(file.path()))).mode()).isEqualTo(0100600);
    files.removeDirectory(new RemoveDirectory(made));
    assertFails(ErrorCode.ENOENT, new Access(made, 0));
  }

  @Test
  void nothingOpensOnceTheBackendIsClosed() {
    put("a", "");
    files.close();
    assertFails(ErrorCode.ECANCELED, new Open(at("a"), OpenFlags.READ_ONLY, 0));
  }

  @Test
  void watchesOfOneDirectoryHearEverythingUntilEachIsCancelled() throws Exception {
    put("old", "");
    var kept = new LinkedBlockingQueue<FileEvent>();
    var cancelled = new LinkedBlockingQueue<FileEvent>();
    FileBackend.Watch first = files.watch(directory.toString(), cancelled::add);
    files.watch(directory.toString(), kept::add);
    first.cancel();
    write(open("old", "a"), "more", CURRENT_POSITION);
    assertThat(kept.take()).isEqualTo(new FileEvent(FileEvent.Kind.CHANGE, "old"));
    mkdir("new");
    assertThat(kept.take()).isEqualTo(new FileEvent(FileEvent.Kind.RENAME, "new"));
    assertThat(cancelled).isEmpty();
  }

  @Test
  void aWatchedFileHearsOnlyOfItself() throws Exception {
    put("watched", "");
    var events = new LinkedBlockingQueue<FileEvent>();
    files.watch(at("watched"), events::add);
    put("neighbour", "text");
    write(open("watched", "a"), "more", CURRENT_POSITION);
    assertThat(events.take()).isEqualTo(new FileEvent(FileEvent.Kind.CHANGE, "watched"));
    assertThatThrownBy(() -> files.watch(at("missing"), events::add))
        .hasMessage("ENOENT: no such file or directory, watch '%s'", at("missing"));
  }
}
