package dev.gyre.node.guest.child;

import dev.gyre.loop.spi.ProcessStatusFile;
import dev.gyre.node.guest.Guest;
import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.guest.Plan;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The child's process. It ends when its program does, or when the application goes away. */
public final class ChildMain {
  static final int OUT_OF_MEMORY = 134;

  /** The JVM's own code and heap, and what an engine needs to collect its script's. */
  private static final long OWN_BYTES = 512L << 20;

  private static final int TIMES_THE_LIMIT = 4;
  private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

  private ChildMain() {}

  public static void main(String[] args) {
    System.setOut(System.err);
    ParentHost parent =
        new ParentHost(
            new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    try {
      Plan plan = parent.awaitPlan();
      Guest guest = new LocalGuest(plan, parent, parent);
      CompletableFuture<Integer> exit = parent.run(guest);
      Thread watcher = new Thread(() -> watch(guest, plan, exit, parent), "gyre-watchdog");
      watcher.setDaemon(true);
      watcher.start();
      parent.listen(guest);
    } catch (IOException parentIsGone) {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(1);
    }
  }

  /** An engine does not count all memory, so the process's own size is the last defence. */
  private static void watch(
      Guest guest, Plan plan, CompletableFuture<Integer> exit, ParentHost parent) {
    long mostBytes = TIMES_THE_LIMIT * plan.memoryBytes() + OWN_BYTES;
    boolean isLinux = Files.exists(Path.of("/proc/self/status"));
    long toldNanos = 0;
    while (!exit.isDone()) {
      LockSupport.parkNanos(WATCH_NANOS);
      if (isLinux && Long.parseLong(ProcessStatusFile.field("VmRSS").get(0)) * 1024 > mostBytes) {
        Runtime.getRuntime().halt(OUT_OF_MEMORY);
      } else if (guest.loadingNanos() > toldNanos) {
        toldNanos = guest.loadingNanos();
        parent.tell(Verb.LOADING, toldNanos);
      }
    }
    try {
      parent.tell(Verb.END, exit.join());
    } catch (CompletionException e) {
      if (e.getCause() instanceof OutOfMemoryError) {
        Runtime.getRuntime().halt(OUT_OF_MEMORY);
      }
      parent.tell(Verb.END, String.valueOf(e.getCause()));
    }
  }
}
