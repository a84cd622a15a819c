package dev.gyre.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.UnixAddress;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/** Writes and reads {@code struct sockaddr}, in a buffer of native byte order. */
final class SocketAddresses {
  static final int STORAGE_BYTES = 128;

  private static final int UNIX_PATH_BYTES = 108;
  private static final int INET_BYTES = 16;
  private static final int INET6_BYTES = 28;

  private SocketAddresses() {}

  /** Writes to zeroed memory, for a socket of the given family, and returns the length. */
  static int write(ByteBuffer struct, int at, SocketAddress address, int family, String syscall) {
    if (address instanceof UnixAddress unix) {
      byte[] path = unix.path().getBytes(UTF_8);
      boolean cutShort = !unix.isAbstract() && unix.path().indexOf('\0') >= 0;
      if (path.length == 0 || path.length > UNIX_PATH_BYTES || cutShort) {
        throw new SystemException(ErrorCode.EINVAL, syscall);
      }
      struct.putShort(at, (short) Sockets.AF_UNIX).put(at + 2, path);
      return 2 + path.length;
    }
    InetSocketAddress internet = (InetSocketAddress) address;
    InetAddress host = internet.getAddress();
    struct.put(at + 2, (byte) (internet.getPort() >> 8)).put(at + 3, (byte) internet.getPort());
    if (host instanceof Inet6Address six) {
      struct.putShort(at, (short) Sockets.AF_INET6).put(at + 8, six.getAddress());
      struct.putInt(at + 24, six.getScopeId());
      return INET6_BYTES;
    } else if (family == Sockets.AF_INET6) { // Java turns ::ffff:a.b.c.d into a.b.c.d.
      struct.putShort(at, (short) Sockets.AF_INET6).putShort(at + 18, (short) -1);
      struct.put(at + 20, host.getAddress());
      return INET6_BYTES;
    }
    struct.putShort(at, (short) Sockets.AF_INET).put(at + 4, host.getAddress());
    return INET_BYTES;
  }

  static SocketAddress read(ByteBuffer struct, int length) {
    int family = struct.getShort(0);
    if (family == Sockets.AF_UNIX) {
      String path = new String(bytes(struct, 2, length - 2), UTF_8);
      int end = path.indexOf('\0');
      return new UnixAddress(end > 0 ? path.substring(0, end) : path);
    }
    int port = Byte.toUnsignedInt(struct.get(2)) << 8 | Byte.toUnsignedInt(struct.get(3));
    try {
      return new InetSocketAddress(host(struct, family), port);
    } catch (UnknownHostException e) {
      throw new IllegalStateException("An address has 4 or 16 bytes", e);
    }
  }

  private static InetAddress host(ByteBuffer struct, int family) throws UnknownHostException {
    if (family == Sockets.AF_INET) {
      return InetAddress.getByAddress(bytes(struct, 4, 4));
    }
    int scope = struct.getInt(24);
    return scope == 0
        ? InetAddress.getByAddress(bytes(struct, 8, 16))
        : Inet6Address.getByAddress(null, bytes(struct, 8, 16), scope);
  }

  private static byte[] bytes(ByteBuffer struct, int at, int length) {
    byte[] bytes = new byte[length];
    struct.get(at, bytes);
    return bytes;
  }
}
