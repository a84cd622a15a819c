package dev.gyre.loop;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The signals of Linux. */
public enum Signal {
  /** The terminal has gone. */
  SIGHUP(1),
  /** Ctrl-C. */
  SIGINT(2),
  /** Ctrl-backslash. The JVM keeps it for its thread dump. */
  SIGQUIT(3),
  /** An illegal instruction. */
  SIGILL(4),
  /** A breakpoint. */
  SIGTRAP(5),
  /** An abnormal end. */
  SIGABRT(6),
  /** A bad access to mapped memory. */
  SIGBUS(7),
  /** An arithmetic error. */
  SIGFPE(8),
  /** Ends a process, which cannot refuse. */
  SIGKILL(9),
  /** For the program's own use. */
  SIGUSR1(10),
  /** A bad access to memory. */
  SIGSEGV(11),
  /** For the program's own use. */
  SIGUSR2(12),
  /** A write that nobody can read. */
  SIGPIPE(13),
  /** A timer of the system. */
  SIGALRM(14),
  /** Asks a process to end. */
  SIGTERM(15),
  /** Unused by Linux. */
  SIGSTKFLT(16),
  /** A child has stopped or ended. */
  SIGCHLD(17),
  /** Lets a stopped process go on. */
  SIGCONT(18),
  /** Stops a process, which cannot refuse. */
  SIGSTOP(19),
  /** Ctrl-Z. */
  SIGTSTP(20),
  /** A read from the terminal in the background. */
  SIGTTIN(21),
  /** A write to the terminal in the background. */
  SIGTTOU(22),
  /** Urgent data on a socket. */
  SIGURG(23),
  /** The limit on CPU time. */
  SIGXCPU(24),
  /** The limit on the size of a file. */
  SIGXFSZ(25),
  /** A timer of the process's own CPU time. */
  SIGVTALRM(26),
  /** A profiler's timer. */
  SIGPROF(27),
  /** The terminal has changed size. */
  SIGWINCH(28),
  /** A descriptor is ready. */
  SIGIO(29),
  /** The power is failing. */
  SIGPWR(30),
  /** A bad system call. */
  SIGSYS(31);

  private final int number;

  Signal(int number) {
    this.number = number;
  }

  /** The signal with this number, or null if it has no name. */
  public static @Nullable Signal ofNumber(int number) {
    return Arrays.stream(values()).filter(signal -> signal.number == number).findAny().orElse(null);
  }

  /** Its number on Linux. */
  public int number() {
    return number;
  }

  /**
   * Sends this signal to a process, or to a group if {@code pid} is negative. Call on the loop's
   * thread.
   *
   * @throws SystemException {@code ESRCH} if there is no such process, or {@code EPERM}
   */
  public void sendTo(EventLoop loop, long pid) {
    Installed.MACHINERY.sendSignal(loop, this, pid);
  }
}
