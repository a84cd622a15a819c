package dev.gyre.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.AttributeOperation.ChangeMode;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Write;
import dev.gyre.loop.spi.DirectoryOperation.MakeDirectory;
import dev.gyre.loop.spi.DirectoryOperation.RemoveDirectory;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.SymbolicLink;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.sim.internal.files.KeptFiles;
import dev.gyre.sim.internal.files.PrivateFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeftoversTest {
  @TempDir Path home;
  @TempDir Path temporary;
  private PrivateFiles files;

  @BeforeEach
  void makeTheUsersFiles() throws IOException {
    Files.createDirectory(home.resolve("文件 夹"));
    Files.writeString(home.resolve("文件 夹/inner"), "inner");
    Files.writeString(home.resolve("log"), "real");
    files = (PrivateFiles) LoopControl.of(Simulation.create().loop()).backend().files();
  }

  private String at(String name) {
    return home + "/" + name;
  }

  private void write(String name, String flags, String text) {
    int fd = files.open(new Open(at(name), OpenFlags.parse(flags), 0666));
    files.write(new Write(fd, List.of(UTF_8.encode(text)), -1));
  }

  private KeptFiles keep() {
    return files.leftovers().keepIn(temporary.toString());
  }

  private List<String> differences() {
    return files.leftovers().differences().stream()
        .map(it -> (it.type() + " " + it.path().replace(at(""), "") + " " + it.text()).strip())
        .toList();
  }

  @Test
  void whatWasWrittenIsKeptUnderItsWholePath() throws IOException {
    String large = "0123456789".repeat(60_000);
    write("log", "a", " and more");
    write("large", "w", large);
    files.changeMode(new ChangeMode(FileTarget.path(at("large")), 04755));
    files.rename(new Rename(at("文件 夹"), at("moved")));
    files.makeDirectory(new MakeDirectory(at("empty"), 0));
    files.symbolicLink(new SymbolicLink("log", at("link")));

    KeptFiles kept = keep();

    Path copy = Path.of(kept.folder() + home);
    assertThat(copy.toFile().list())
        .containsExactlyInAnyOrder("log", "large", "moved", "empty", "link");
    assertThat(copy.resolve("link")).isSymbolicLink().hasContent("real and more");
    assertThat(copy.resolve("large")).hasContent(large).isExecutable();
    assertThat((int) Files.getAttribute(copy.resolve("large"), "unix:mode") & 04000).isZero();
    assertThat(copy.resolve("moved/inner")).hasContent("inner");
    assertThat(kept.removed()).containsExactly(at("文件 夹"));
    assertThat(home.resolve("log")).hasContent("real");
    assertThat(home.toFile().list()).containsExactlyInAnyOrder("log", "文件 夹");
  }

  @Test
  void aRunThatLeavesNothingWrittenGetsNoFolder() {
    files.scanDirectory(new ScanDirectory(at("")));
    files.stat(new Stat(FileTarget.path("/dev/null")));
    files.createSocket(at("socket"));
    write("scratch", "w", "gone");
    files.unlink(new Unlink(at("scratch")));
    files.changeMode(new ChangeMode(FileTarget.path(at("log")), 0711));

    assertThat(keep().withOtherAttributes()).containsExactly(at("log"));
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void namesThatAreNotUtf8AreListedReadAndKept() throws IOException {
    // Only a URI can spell such a name in any locale.
    Files.writeString(Path.of(URI.create(home.toUri() + "old%FF")), "real");

    assertThat(files.scanDirectory(new ScanDirectory(at(""))))
        .extracting(DirectoryEntry::name)
        .contains("old\uDCFF");
    write("old\uDCFF", "a", " and more");
    write("old\uDCFE", "w", "new");

    URI copy = Path.of(keep().folder() + home).toUri();
    assertThat(Path.of(URI.create(copy + "old%FF"))).hasContent("real and more");
    assertThat(Path.of(URI.create(copy + "old%FE"))).hasContent("new");
  }

  @Test
  void whatCannotBeKeptIsNamed() {
    write("new", "w", "text");

    assertThat(files.leftovers().keepIn(at("log")).failures())
        .singleElement()
        .asString()
        .contains(at("new"), "ENOTDIR");
  }

  @Test
  void onlyTheResultIsADifferenceAndNotTheWayThere() {
    write("log", "w", "real");
    files.unlink(new Unlink(at("文件 夹/inner")));
    files.removeDirectory(new RemoveDirectory(at("文件 夹")));
    assertThat(differences()).containsExactly("removed 文件 夹");

    files.makeDirectory(new MakeDirectory(at("文件 夹"), 0777));
    assertThat(differences()).containsExactly("removed 文件 夹/inner");

    write("文件 夹/inner", "w", "inner");
    assertThat(differences()).isEmpty();

    write("log", "r+", "m");
    assertThat(differences()).containsExactly("file log meal");
  }
}
