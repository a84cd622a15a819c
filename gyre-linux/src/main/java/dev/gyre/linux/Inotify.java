package dev.gyre.linux;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.loop.FileEvent;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileBackend;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** One loop's watches: an inotify descriptor, and a thread that waits on it. */
final class Inotify {
  private static final int MODIFIED_OR_ATTRIBUTES = 0x2 | 0x4;

  /** Moved from or to, created, deleted; the watched file itself deleted or moved. */
  private static final int NAME_CHANGES = 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800;

  private static final int IGNORED = 0x8000;
  private static final int HEADER_BYTES = 16;
  private static final int BATCH_BYTES = 16 * 1024;
  private static final int POLLIN = 1;

  private final int fd;
  private final int stopFd;
  private final Thread reader = new Thread(this::serve, "gyre-watch");

  /** The kernel gives every watch of one file the same number. */
  private final Map<Integer, List<Subscriber>> subscribers = new HashMap<>();

  Inotify(String firstPath) {
    try (var frame = frame(firstPath)) {
      fd = (int) frame.call(FileSyscall.INOTIFY_INIT1, LinuxFiles.O_CLOEXEC);
      try {
        stopFd = (int) frame.call(FileSyscall.EVENTFD, 0, LinuxFiles.O_CLOEXEC);
      } catch (SystemException e) {
        frame.attempt(FileSyscall.CLOSE, fd);
        throw e;
      }
    }
    reader.setDaemon(true);
    reader.start();
  }

  private static FileFrame frame(String path) {
    return new FileFrame(code -> new SystemException(code, "watch", path, null));
  }

  synchronized FileBackend.Watch watch(String path, Consumer<FileEvent> listener) {
    try (var frame = frame(path)) {
      int mask = MODIFIED_OR_ATTRIBUTES | NAME_CHANGES;
      int number = (int) frame.call(FileSyscall.INOTIFY_ADD_WATCH, fd, frame.path(path), mask);
      var subscriber = new Subscriber(number, path, listener);
      subscribers.putIfAbsent(number, new ArrayList<>());
      Objects.requireNonNull(subscribers.get(number)).add(subscriber);
      return subscriber;
    }
  }

  private synchronized void cancel(Subscriber subscriber) {
    List<Subscriber> sharing = subscribers.get(subscriber.number);
    if (sharing != null && sharing.remove(subscriber) && sharing.isEmpty()) {
      subscribers.remove(subscriber.number);
      try (var frame = frame(subscriber.path)) {
        frame.attempt(FileSyscall.INOTIFY_RM_WATCH, fd, subscriber.number);
      }
    }
  }

  private void serve() {
    try (var frame = frame("")) {
      MemorySegment batch = frame.allocate(BATCH_BYTES);
      MemorySegment polled = frame.allocate(4L * Integer.BYTES);
      polled.copyFrom(MemorySegment.ofArray(new int[] {fd, POLLIN, stopFd, POLLIN}));
      while (true) {
        frame.call(FileSyscall.POLL, polled.address(), 2, -1);
        if (polled.getAtIndex(JAVA_INT, 3) != POLLIN) {
          return; // The kernel has set the other half of that word: stopFd is ready.
        }
        deliver(batch.asSlice(0, frame.call(FileSyscall.READ, fd, batch.address(), BATCH_BYTES)));
      }
    }
  }

  private synchronized void deliver(MemorySegment events) {
    for (long at = 0; at < events.byteSize(); ) {
      int number = events.get(JAVA_INT, at);
      int mask = events.get(JAVA_INT, at + 4);
      int nameBytes = events.get(JAVA_INT, at + 12);
      // As in libuv, any other bit makes it a rename: even the one that only marks a directory.
      var kind =
          (mask & ~MODIFIED_OR_ATTRIBUTES) == 0 ? FileEvent.Kind.CHANGE : FileEvent.Kind.RENAME;
      for (Subscriber subscriber : subscribers.getOrDefault(number, List.of())) {
        String name =
            nameBytes > 0
                ? FileFrame.nameAt(events, at + HEADER_BYTES)
                : subscriber.path.substring(subscriber.path.lastIndexOf('/') + 1);
        subscriber.listener.accept(new FileEvent(kind, name));
      }
      if ((mask & IGNORED) != 0) {
        subscribers.remove(number);
      }
      at += HEADER_BYTES + nameBytes;
    }
  }

  void close() {
    synchronized (this) {
      subscribers.clear();
    }
    try (var frame = frame("")) {
      MemorySegment one = frame.allocate(Long.BYTES);
      one.set(JAVA_LONG, 0, 1);
      frame.call(FileSyscall.WRITE, stopFd, one.address(), Long.BYTES);
      awaitReader();
      frame.attempt(FileSyscall.CLOSE, fd);
      frame.attempt(FileSyscall.CLOSE, stopFd);
    }
  }

  /** The descriptors must outlast the thread, or it could read from their next owner. */
  private void awaitReader() {
    boolean interrupted = false;
    while (reader.isAlive()) {
      try {
        reader.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Subscriber implements FileBackend.Watch {
    final int number;
    final String path;
    final Consumer<FileEvent> listener;

    Subscriber(int number, String path, Consumer<FileEvent> listener) {
      this.number = number;
      this.path = path;
      this.listener = listener;
    }

    @Override
    public void cancel() {
      Inotify.this.cancel(this);
    }
  }
}
