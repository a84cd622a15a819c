package dev.gyre.linux;

import dev.gyre.loop.SystemException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * An io_uring's two queues, in memory shared with the kernel. It needs Linux 6.6.
 *
 * <p>The kernel's side of a request runs on the thread that submitted it, whenever that thread next
 * leaves a system call; a flag says when some is waiting. Deferring it further would bind the ring
 * to one thread for good, and a loop may change threads between runs.
 */
final class Ring {
  private static final CFunction SYSCALL = CFunction.returningLong("syscall");
  private static final CFunction MMAP = CFunction.returningLong("mmap");
  private static final CFunction MUNMAP = CFunction.returningInt("munmap");
  private static final int SYS_SETUP = 425;
  private static final int SYS_ENTER = 426;

  /** CQSIZE, SUBMIT_ALL, COOP_TASKRUN, TASKRUN_FLAG and NO_SQARRAY. */
  private static final int SETUP_FLAGS = 1 << 3 | 1 << 7 | 1 << 8 | 1 << 9 | 1 << 16;

  private static final int ENTER_GETEVENTS = 1;
  private static final int ENTER_EXT_ARG = 8;
  private static final int OVERFLOW_OR_TASKRUN = 2 | 4;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED = 1;
  private static final long ENTRIES_OFFSET = 0x1000_0000;
  private static final long ETIME = -62;
  private static final long EBUSY = -16;

  private static final int SUBMISSIONS = 1024;
  private static final int COMPLETIONS = 8192;
  private static final int SUBMISSION_BYTES = 64;
  private static final int COMPLETION_BYTES = 16;
  private static final int WAIT_ARGUMENT_BYTES = 24;

  /** Takes one completion. */
  interface Reaper {
    void completed(long token, int result, int flags);
  }

  private final MemorySegment errno = CFunction.newErrnoSlot();
  private final List<ByteBuffer> mappings = new ArrayList<>();
  private final int fd;
  private final ByteBuffer queues;
  private final ByteBuffer entries;

  /** A struct io_uring_getevents_arg, and the timespec that it points to. */
  private final ByteBuffer waitArgument = Scratch.allocate(WAIT_ARGUMENT_BYTES + 16);

  private final long waitAddress = Scratch.addressOf(waitArgument);

  // Where the kernel keeps each counter in the queues.
  private final int submitHeadAt;
  private final int submitTailAt;
  private final int flagsAt;
  private final int completeHeadAt;
  private final int completeTailAt;
  private final int completionsAt;

  private int submitTail;
  private int completeHead;

  Ring() {
    ByteBuffer parameters = Scratch.allocate(120).putInt(4, COMPLETIONS).putInt(8, SETUP_FLAGS);
    fd = (int) SYSCALL.callOrThrow(SYS_SETUP, SUBMISSIONS, Scratch.addressOf(parameters));
    submitHeadAt = parameters.getInt(40);
    submitTailAt = parameters.getInt(44);
    flagsAt = parameters.getInt(56);
    completeHeadAt = parameters.getInt(80);
    completeTailAt = parameters.getInt(84);
    completionsAt = parameters.getInt(100);
    try {
      queues = map(completionsAt + COMPLETIONS * COMPLETION_BYTES, 0);
      entries = map(SUBMISSIONS * SUBMISSION_BYTES, ENTRIES_OFFSET);
    } catch (SystemException error) {
      unmapAndClose(mappings, fd);
      throw error;
    }
  }

  /** Queues a request for the next {@link #enter}. */
  void queue(RingRequest request, int target, long address, long token) {
    while (unsubmitted() == SUBMISSIONS) {
      enter(0);
    }
    int at = (submitTail & (SUBMISSIONS - 1)) * SUBMISSION_BYTES;
    entries
        .put(at, (byte) request.opcode)
        .put(at + 1, (byte) request.entryFlags)
        .putInt(at + 4, target)
        .putLong(at + 16, address)
        .putInt(at + 24, request.length)
        .putInt(at + 28, request.operationFlags)
        .putLong(at + 32, token);
    VarHandle.releaseFence();
    queues.putInt(submitTailAt, ++submitTail);
  }

  /** Submits, and waits for a completion. Makes no system call if there is nothing to do. */
  void enter(long timeoutMillis) {
    int toSubmit = unsubmitted();
    boolean waits = timeoutMillis != 0 && load(completeTailAt) == completeHead;
    if (toSubmit == 0 && !waits && (load(flagsAt) & OVERFLOW_OR_TASKRUN) == 0) {
      return;
    }
    waitArgument
        .putLong(16, timeoutMillis > 0 ? waitAddress + WAIT_ARGUMENT_BYTES : 0)
        .putLong(WAIT_ARGUMENT_BYTES, timeoutMillis / 1000)
        .putLong(WAIT_ARGUMENT_BYTES + 8, timeoutMillis % 1000 * 1_000_000);
    int flags = ENTER_GETEVENTS | ENTER_EXT_ARG;
    long result =
        SYSCALL.call(
            errno, SYS_ENTER, fd, toSubmit, waits ? 1 : 0, flags, waitAddress, WAIT_ARGUMENT_BYTES);
    if (result != ETIME && result != Poller.EINTR && result != EBUSY) {
      CFunction.check(result, "io_uring_enter");
    }
  }

  void reap(Reaper reaper) {
    int tail = load(completeTailAt);
    while (completeHead != tail) {
      int at = completionsAt + (completeHead++ & (COMPLETIONS - 1)) * COMPLETION_BYTES;
      reaper.completed(queues.getLong(at), queues.getInt(at + 8), queues.getInt(at + 12));
    }
    VarHandle.releaseFence();
    queues.putInt(completeHeadAt, completeHead);
  }

  void close() {
    unmapAndClose(mappings, fd);
  }

  private int unsubmitted() {
    return submitTail - load(submitHeadAt);
  }

  private int load(int at) {
    int value = queues.getInt(at);
    VarHandle.acquireFence();
    return value;
  }

  private ByteBuffer map(int bytes, long offset) {
    long address = MMAP.callOrThrow(0, bytes, PROT_READ_WRITE, MAP_SHARED, fd, offset);
    ByteBuffer mapping = MemorySegment.ofAddress(address).reinterpret(bytes).asByteBuffer();
    mappings.add(mapping);
    return mapping.order(ByteOrder.nativeOrder());
  }

  private static void unmapAndClose(List<ByteBuffer> mappings, int fd) {
    Sockets.close(fd);
    for (ByteBuffer mapping : mappings) {
      MUNMAP.call(Scratch.addressOf(mapping), mapping.capacity());
    }
  }
}
