package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A native signal handler that wakes a Java thread, for a signal that the JVM will not pass on.
 *
 * <p>A handler may not run Java code, and no function of the C library can stand in for one, as the
 * kernel gives it only the signal's number. So the handler is a jump to {@code sem_post} with a
 * semaphore in place of that number.
 */
final class SignalRelay {
  private static final CFunction SEM_INIT = CFunction.returningInt("sem_init");
  private static final CFunction SEM_WAIT = CFunction.returningInt("sem_wait");
  private static final CFunction SEM_POST = CFunction.returningInt("sem_post");
  private static final CFunction MMAP = CFunction.returningLong("mmap");
  private static final CFunction MPROTECT = CFunction.returningInt("mprotect");

  /** {@code mov rdi, [rip + 9]; jmp [rip + 11]} */
  private static final int[] X86_64 = {0x093d8b48, 0xff000000, 0x00000b25, 0};

  /** {@code ldr x0, . + 16; ldr x16, . + 20; br x16} */
  private static final int[] AARCH64 = {0x58000080, 0x580000b0, 0xd61f0200, 0};

  private static final int SEMAPHORE_OFFSET = 16;
  private static final int TARGET_OFFSET = 24;
  private static final int HANDLER_BYTES = 32;
  private static final int SEMAPHORE_BYTES = 64;
  private static final int PROT_READ_WRITE = 3;
  private static final int PROT_READ_EXEC = 5;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;

  private SignalRelay() {}

  /** Returns the address of a handler that lasts as long as the process. */
  static long start(Runnable action) {
    long semaphore = Arena.global().allocate(SEMAPHORE_BYTES, Long.BYTES).address();
    SEM_INIT.callOrThrow(semaphore, 0, 0);
    Thread.ofPlatform()
        .name("gyre-signal")
        .daemon()
        .start(
            () -> {
              while (SEM_WAIT.callUninterrupted(semaphore) == 0) {
                action.run();
              }
            });
    return handlerThatPosts(semaphore);
  }

  private static long handlerThatPosts(long semaphore) {
    long page = MMAP.callOrThrow(0, HANDLER_BYTES, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0);
    int[] code = "aarch64".equals(System.getProperty("os.arch")) ? AARCH64 : X86_64;
    MemorySegment handler = MemorySegment.ofAddress(page).reinterpret(HANDLER_BYTES);
    MemorySegment.copy(code, 0, handler, JAVA_INT, 0, code.length);
    handler.set(JAVA_LONG, SEMAPHORE_OFFSET, semaphore);
    handler.set(JAVA_LONG, TARGET_OFFSET, SEM_POST.address().address());
    MPROTECT.callOrThrow(page, HANDLER_BYTES, PROT_READ_EXEC);
    return page;
  }
}
