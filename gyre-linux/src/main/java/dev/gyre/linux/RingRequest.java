package dev.gyre.linux;

/** The requests made of io_uring, with the constant fields of their submission entries. */
enum RingRequest {
  /** Multishot poll, which reports every edge. */
  ALARM(0, 6, 0, 1, Watch.READABLE),
  POLL_READABLE(1, 6, 0, 0, Watch.READABLE),
  POLL_WRITABLE(2, 6, 0, 0, Watch.WRITABLE),
  /** Silent when it succeeds. */
  CANCEL(3, 14, 1 << 6, 0, 0);

  private static final RingRequest[] BY_ID = values();
  private static final int ID_SHIFT = 60;

  final int opcode;
  final int entryFlags;
  final int length;
  final int operationFlags;
  private final int id;

  RingRequest(int id, int opcode, int entryFlags, int length, int operationFlags) {
    this.id = id;
    this.opcode = opcode;
    this.entryFlags = entryFlags;
    this.length = length;
    this.operationFlags = operationFlags;
  }

  static RingRequest of(long token) {
    return BY_ID[(int) (token >>> ID_SHIFT)];
  }

  /** Marks a watch's token as this request's. */
  long tag(long token) {
    return (long) id << ID_SHIFT | token;
  }
}
