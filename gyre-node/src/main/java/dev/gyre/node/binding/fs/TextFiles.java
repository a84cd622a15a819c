package dev.gyre.node.binding.fs;

import dev.gyre.engine.NodeError;
import dev.gyre.loop.spi.DescriptorOperation.Close;
import dev.gyre.loop.spi.DescriptorOperation.Open;
import dev.gyre.loop.spi.DescriptorOperation.Read;
import dev.gyre.loop.spi.FileBackend;
import dev.gyre.loop.spi.OpenFlags;
import dev.gyre.node.binding.buffer.Encoding;
import dev.gyre.node.runtime.NodeInstance;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Reads a whole file as UTF-8 in one crossing, which is how most programs read files. */
final class TextFiles {
  private static final int LONGEST_STRING = 0x1fffffe8;
  private static final int FIRST_READ_BYTES = 32 * 1024;

  private TextFiles() {}

  static String read(NodeInstance node, String path) {
    FileBackend files = node.files();
    int fd = files.open(new Open(path, OpenFlags.READ_ONLY, 0));
    try {
      byte[] bytes = new byte[FIRST_READ_BYTES];
      int size = 0;
      while (size <= LONGEST_STRING) {
        if (size == bytes.length) {
          node.ledger().require(size + 1L);
          long room = Math.min(2L * size, node.ledger().limitBytes());
          bytes = Arrays.copyOf(bytes, (int) room);
        }
        ByteBuffer rest = ByteBuffer.wrap(bytes, size, bytes.length - size);
        int count = files.read(new Read(fd, List.of(rest), -1));
        if (count == 0) {
          return Encoding.UTF8.decode(bytes, 0, size);
        }
        size += count;
      }
      throw new NodeError(
          "ERR_STRING_TOO_LONG", "Cannot create a string longer than 0x1fffffe8 characters");
    } finally {
      files.close(new Close(fd));
    }
  }
}
