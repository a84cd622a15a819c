package dev.gyre.linux;

import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.StreamEndpoint;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Descriptors that travel over a Unix socket, as {@code SCM_RIGHTS} messages. */
final class PassedDescriptors {
  private static final CFunction SENDMSG = CFunction.returningLong("sendmsg");
  private static final CFunction RECVMSG = CFunction.returningLong("recvmsg");
  private static final int SCM_RIGHTS = 1;
  private static final int MSG_CMSG_CLOEXEC = 0x4000_0000;

  // The scratch struct holds a msghdr, then an iovec, then a cmsghdr and its descriptors.
  private static final int CONTROL_LENGTH = 40;
  private static final int VECTOR = 56;
  private static final int CONTROL = 72;
  private static final int HEADER_BYTES = 16;
  private static final int MOST_IN_A_MESSAGE = 64;

  private final Scratch scratch;
  private final int socket;
  private final ArrayDeque<Integer> received = new ArrayDeque<>();

  PassedDescriptors(Scratch scratch, int socket) {
    this.scratch = scratch;
    this.socket = socket;
  }

  long send(long address, int length, int descriptor, int flags) {
    message(address, length, HEADER_BYTES + Long.BYTES)
        .putLong(CONTROL, HEADER_BYTES + Integer.BYTES)
        .putInt(CONTROL + 8, Sockets.SOL_SOCKET)
        .putInt(CONTROL + 12, SCM_RIGHTS)
        .putInt(CONTROL + HEADER_BYTES, descriptor);
    return SENDMSG.callUninterrupted(socket, scratch.structAddress, flags);
  }

  long receive() {
    int room = HEADER_BYTES + MOST_IN_A_MESSAGE * Integer.BYTES;
    ByteBuffer struct = message(scratch.receiveAddress, StreamEndpoint.READ_BYTES, room);
    long count =
        RECVMSG.callUninterrupted(
            socket, scratch.structAddress, Sockets.MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    if (count >= 0 && struct.getInt(CONTROL + 12) == SCM_RIGHTS) {
      for (int at = HEADER_BYTES; at < struct.getLong(CONTROL); at += Integer.BYTES) {
        int descriptor = struct.getInt(CONTROL + at);
        if (DescriptorReserve.allows(1)) {
          received.add(descriptor);
        } else {
          Sockets.close(descriptor); // As the kernel does at its own limit.
        }
      }
    }
    return count;
  }

  int take() {
    return received.isEmpty() ? -1 : received.remove();
  }

  void closeUntaken() {
    while (!received.isEmpty()) {
      Sockets.close(received.remove());
    }
  }

  private ByteBuffer message(long address, int length, int controlBytes) {
    return scratch
        .zeroedStruct()
        .putLong(16, scratch.structAddress + VECTOR)
        .putLong(24, 1)
        .putLong(32, scratch.structAddress + CONTROL)
        .putLong(CONTROL_LENGTH, controlBytes)
        .putLong(VECTOR, address)
        .putLong(VECTOR + 8, length);
  }
}
