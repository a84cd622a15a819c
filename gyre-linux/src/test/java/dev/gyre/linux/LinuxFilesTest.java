package dev.gyre.linux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.contract.FileBackendContract;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.ReadLink;
import dev.gyre.loop.spi.NameOperation.Unlink;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class LinuxFilesTest extends FileBackendContract {
  @Override
  protected FileBackend newFiles() {
    return new LinuxFiles();
  }

  @Test
  void anyNameComesBackAsItWasGiven() {
    String notUtf8 = FileNames.decode(new byte[] {'a', (byte) 0xFF, (byte) 0xC3});
    List<String> names = List.of(notUtf8, "中 文", "\uFFFD", "😀");
    names.forEach(name -> put(name, "x"));
    assertThat(files.scanDirectory(new ScanDirectory(at("."))))
        .map(DirectoryEntry::name)
        .isEqualTo(names);
    names.forEach(name -> files.unlink(new Unlink(at(name))));
  }

  @Test
  void closingReleasesItsOwnDescriptorsAndNoOthers() {
    int own = open("own", "w");
    int disowned = open("disowned", "w");
    files.disown(disowned);
    files.close();
    assertThat(nameOf(own)).doesNotEndWith("/own");
    assertThat(nameOf(disowned)).endsWith("/disowned");
    files.close(new Close(disowned));
  }

  @Test
  void copiesAFileThatClaimsToBeEmpty() {
    files.copyFile(new CopyFile("/proc/self/status", at("status"), 0));
    assertThat(content("status")).startsWith("Name:");
  }

  /** Another thread may have been given the number since, so this asks what it stands for. */
  private String nameOf(int fd) {
    try {
      return files.readLink(new ReadLink("/proc/self/fd/" + fd));
    } catch (SystemException closed) {
      return "closed";
    }
  }
}
