package dev.gyre.linux;

import dev.gyre.loop.spi.StreamEndpoint;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The native memory that all of a loop's sockets share, so that an idle one holds none. */
final class Scratch {
  private static final int SEND_BYTES = 256 * 1024;
  private static final int STRUCT_BYTES = 512;

  final ByteBuffer receive = ByteBuffer.allocateDirect(StreamEndpoint.READ_BYTES);
  final long receiveAddress = addressOf(receive);
  final ByteBuffer send = ByteBuffer.allocateDirect(SEND_BYTES);
  final long sendAddress = addressOf(send);

  /** For the arguments of one call. */
  final ByteBuffer struct = allocate(STRUCT_BYTES);

  final long structAddress = addressOf(struct);

  /** A {@code socklen_t} that a call reads and writes. */
  final ByteBuffer length = allocate(Integer.BYTES);

  final long lengthAddress = addressOf(length);

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** Where a direct buffer's index 0 is. */
  static long addressOf(ByteBuffer direct) {
    return MemorySegment.ofBuffer(direct).address() - direct.position();
  }

  ByteBuffer zeroedStruct() {
    for (int at = 0; at < STRUCT_BYTES; at += Long.BYTES) {
      struct.putLong(at, 0);
    }
    return struct;
  }

  /** The bytes just received, whatever the last borrower did to the buffer. */
  ByteBuffer lend(long count) {
    return receive.clear().limit((int) count).order(ByteOrder.BIG_ENDIAN);
  }
}
