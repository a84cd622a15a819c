package dev.gyre.sim;

import static dev.gyre.loop.spi.DescriptorOperation.CURRENT_POSITION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.contract.FileBackendContract;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.NameOperation.Rename;
import dev.gyre.loop.spi.NameOperation.Unlink;
import dev.gyre.loop.spi.OpenFlags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PrivateFilesTest extends FileBackendContract {
  @Override
  protected FileBackend newFiles() {
    return LoopControl.of(Simulation.create().loop()).backend().files();
  }

  @Test
  void changesAreSeenByTheirOwnRunAlone() throws IOException {
    Files.createDirectory(directory.resolve("文件 夹"));
    Files.writeString(directory.resolve("文件 夹/kept"), "real");
    Files.writeString(directory.resolve("gone"), "real");
    Files.createSymbolicLink(directory.resolve("link"), Path.of("文件 夹"));

    write(open("link/kept", "a"), " and private", CURRENT_POSITION);
    files.rename(new Rename(at("文件 夹"), at("moved")));
    files.unlink(new Unlink(at("gone")));
    put("new", "");

    assertThat(content("moved/kept")).isEqualTo("real and private");
    assertThat(files.scanDirectory(new ScanDirectory(at("."))))
        .extracting(DirectoryEntry::name)
        .containsExactly("link", "moved", "new");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("文件 夹", "gone", "link");
    files = newFiles();
    assertThat(content("link/kept")).isEqualTo("real");
  }

  @Test
  void theNullDeviceWorksAndOtherDevicesAreRefusedByName() {
    int fd = files.open(new Open("/dev/null", OpenFlags.parse("w+"), 0));
    assertThat(write(fd, "lost", CURRENT_POSITION)).isEqualTo(4);
    assertThat(read(fd, 4, 0)).isEmpty();
    assertThatThrownBy(() -> files.open(new Open("/dev/urandom", OpenFlags.READ_ONLY, 0)))
        .hasMessage("a simulated run cannot have the device or named pipe /dev/urandom.");
  }
}
