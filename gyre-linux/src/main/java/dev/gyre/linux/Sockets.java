package dev.gyre.linux;

/** The calls and constants that several kinds of socket use. */
final class Sockets {
  static final CFunction ACCEPT = CFunction.returningInt("accept4");
  static final CFunction CONNECT = CFunction.returningInt("connect");
  static final CFunction RECV = CFunction.returningLong("recv");
  private static final CFunction CLOSE = CFunction.returningInt("close");
  private static final CFunction FCNTL = CFunction.returningInt("fcntl");
  private static final CFunction GETSOCKOPT = CFunction.returningInt("getsockopt");

  static final int AF_UNIX = 1;
  static final int AF_INET = 2;
  static final int AF_INET6 = 10;
  static final int SOCK_STREAM = 1;
  static final int SOCK_DGRAM = 2;
  static final int SOL_SOCKET = 1;
  static final int IPPROTO_IP = 0;
  static final int IPPROTO_TCP = 6;
  static final int IPPROTO_IPV6 = 41;
  static final int SO_TYPE = 3;
  static final int SO_ERROR = 4;
  static final int SO_DOMAIN = 39;
  static final int MSG_DONTWAIT = 0x40;
  static final int MSG_NOSIGNAL = 0x4000;
  static final int CLOEXEC = 0x80000;
  private static final int NONBLOCK = 0x800;
  static final int NONBLOCK_CLOEXEC = NONBLOCK | CLOEXEC;
  private static final int F_GETFL = 3;
  private static final int F_SETFL = 4;

  private Sockets() {}

  /** Returns 0 or a negated errno. Linux releases the descriptor even when it reports a failure. */
  static long close(int fd) {
    return CLOSE.call(fd);
  }

  static void makeNonBlocking(int fd) {
    FCNTL.callOrThrow(fd, F_SETFL, FCNTL.callOrThrow(fd, F_GETFL) | NONBLOCK);
  }

  /** Returns the option's value, or a negated errno. */
  static int option(Scratch scratch, int fd, int level, int name) {
    scratch.length.putInt(0, Integer.BYTES);
    long result = GETSOCKOPT.call(fd, level, name, scratch.structAddress, scratch.lengthAddress);
    return result < 0 ? (int) result : scratch.struct.getInt(0);
  }
}
