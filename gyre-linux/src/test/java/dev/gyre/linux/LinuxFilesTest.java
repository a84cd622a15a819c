package dev.gyre.linux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.contract.FileBackendContract;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.NameOperation.CopyFile;
import dev.gyre.loop.spi.NameOperation.ReadLink;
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
