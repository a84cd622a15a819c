package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DescriptorOperation.Sync;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What a crash can leave on a disk. Each test must come to exactly the states that it lists. */
class CrashTest {
  private static final Map<Set<String>, Set<String>> SEEN = new HashMap<>();

  @TempDir Path folder;
  private Host host;

  @BeforeEach
  void boot(Simulation simulation) {
    host = simulation.host("disk", unused -> {});
  }

  @AfterAll
  static void everyStateWasReached() {
    SEEN.forEach(
        (expected, seen) -> assertThat(seen).containsExactlyInAnyOrderElementsOf(expected));
  }

  private FileBackend files() {
    return LoopControl.of(host.loop()).backend().files();
  }

  private int open(String name, String flags) {
    return files().open(new Open(folder + "/" + name, OpenFlags.parse(flags), 0666));
  }

  private int write(int fd, String text) {
    files().write(new Write(fd, List.of(UTF_8.encode(text)), -1));
    return fd;
  }

  private void sync(int fd) {
    files().sync(new Sync(fd, false));
  }

  private void assertCrashLeaves(String name, String... states) {
    host.crash();
    host.restart();
    String state;
    try {
      ByteBuffer bytes = ByteBuffer.allocate(99);
      bytes.limit(files().read(new Read(open(name, "r"), List.of(bytes), 0)));
      state = UTF_8.decode(bytes).toString().replace('\0', '_');
    } catch (SystemException missing) {
      state = missing.code().name();
    }
    SEEN.computeIfAbsent(Set.of(states), first -> new TreeSet<>()).add(state);
  }

  @ExploreTest
  void unsyncedWritesAreLostKeptTornOrKeptOutOfOrder() {
    int fd = write(open("log", "w"), "aa");
    sync(fd);
    sync(open("", "r"));
    write(write(fd, "bb"), "cc");

    assertCrashLeaves("log", "aa", "aabb", "aabbc", "aabbcc", "aa__cc");
  }

  @ExploreTest
  void aSyncedFileNeedsItsDirectorySyncedToo() {
    write(open("log", "as"), "kept");

    assertCrashLeaves("log", "ENOENT", "kept");
  }

  @ExploreTest
  void aRenameIsWholeOrNothingButMayOutrunItsData() {
    sync(write(open("state", "w"), "old"));
    sync(open("", "r"));
    write(open("next", "w"), "next");
    files().rename(new Rename(folder + "/next", folder + "/state"));

    assertCrashLeaves("state", "old", "", "ne", "next");
  }

  @ExploreTest
  void aTruncationCanBeTakenBack() {
    sync(write(open("state", "w"), "before"));
    sync(open("", "r"));
    open("state", "w");

    assertCrashLeaves("state", "before", "");
  }
}
