package dev.gyre.loop.nio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileType;
import dev.gyre.loop.contract.FileBackendContract;
import dev.gyre.loop.spi.AttributeOperation.Stat;
import dev.gyre.loop.spi.DescriptorOperation;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.DirectoryOperation.ScanDirectory;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.FileTarget;
import dev.gyre.loop.spi.OpenFlags;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NioFilesTest extends FileBackendContract {
  @Override
  protected FileBackend newFiles() {
    return new NioFiles(FileSystems.getDefault());
  }

  @Test
  void descriptorsTakeTheLowestFreeNumberAndEndWithTheBackend() {
    assertThat(List.of(open("a", "w"), open("b", "w"))).containsExactly(3, 4);
    files.close(new Close(3));
    assertThat(open("c", "w")).isEqualTo(3);
    files.close();
    assertFails(ErrorCode.EBADF, new Close(4));
  }

  @Test
  void servesTheFilesOfAJar() throws Exception {
    try (FileSystem jar =
        FileSystems.newFileSystem(directory.resolve("a.jar"), Map.of("create", "true"))) {
      Files.createDirectory(jar.getPath("/lib"));
      Files.writeString(jar.getPath("/lib/模块.js"), "exports.a = 1");
    }
    try (FileSystem jar = FileSystems.newFileSystem(directory.resolve("a.jar"))) {
      files = new NioFiles(jar);
      assertThat(files.scanDirectory(new ScanDirectory("/lib")))
          .containsExactly(new DirectoryEntry("模块.js", FileType.FILE));
      int fd = files.open(new Open("/lib/模块.js", OpenFlags.READ_ONLY, 0));
      ByteBuffer buffer =
          ByteBuffer.allocate((int) files.stat(new Stat(FileTarget.descriptor(fd))).size());
      files.read(new Read(fd, List.of(buffer), DescriptorOperation.CURRENT_POSITION));
      assertThat(UTF_8.decode(buffer).toString()).isEqualTo("exports.a = 1");
      assertFails(ErrorCode.ENOENT, new Open("/lib/other.js", OpenFlags.READ_ONLY, 0));
      assertFails(ErrorCode.EBADF, new Close(1));
      files.close();
    }
  }
}
