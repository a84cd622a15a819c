package dev.gyre.loop.streams;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.turn.Loop;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stream's outgoing half: its writes in order, then its shutdown. One chain holds first the
 * writes that are over but not yet called back, and from {@code unsent} on those that are not over.
 */
final class WriteQueue implements Runnable {
  private static final int DEFAULT_HIGH_WATER_MARK = 64 * 1024;

  private final StreamHandleImpl stream;
  private final Loop loop;
  private @Nullable Write head;
  private @Nullable Write unsent;
  private @Nullable Write tail;
  private @Nullable Callback<@Nullable Void> onShutdown;
  private boolean shutdownRequested;
  private boolean isShutDown;
  private boolean closesAfterShutdown;
  private boolean sending;
  private boolean deferred;
  private boolean owesDrain;

  long queuedBytes;
  long highWaterMark = DEFAULT_HIGH_WATER_MARK;
  @Nullable Runnable onDrain;

  WriteQueue(StreamHandleImpl stream) {
    this.stream = stream;
    this.loop = stream.loop;
  }

  /** Sends what it can of a chain that is not in the queue. */
  long tryWrite(Write first) {
    if (shutdownRequested) {
      throw new SystemException(ErrorCode.EPIPE, "write");
    }
    if (unsent != null || stream.isConnecting()) {
      return 0;
    }
    stream.noteActivity();
    return stream.connection("write").tryWrite(first);
  }

  /** Queues a chain whose last link has the callback. Returns whether there is room for more. */
  boolean add(Write first, Write last, boolean tryAtOnce) {
    loop.requestStarted();
    if (tail == null) {
      head = first;
    } else {
      tail.next = first;
    }
    tail = last;
    if (shutdownRequested) {
      for (Write write = first; write != null; write = write.following()) {
        write.remaining = 0;
      }
      last.error = new SystemException(ErrorCode.EPIPE, "write");
    }
    for (Write write = first; write != null; write = write.following()) {
      queuedBytes += write.remaining;
    }
    if (unsent == null) {
      unsent = first;
      send(tryAtOnce);
    }
    return hasRoom();
  }

  /** Answers a writer. One that is told to wait is owed a drain. */
  boolean hasRoom() {
    boolean hasRoom = queuedBytes < highWaterMark || queuedBytes == 0;
    owesDrain |= !hasRoom;
    return hasRoom;
  }

  void shutdown(Callback<@Nullable Void> done) {
    if (shutdownRequested || stream.endpoint() == null) {
      stream.failLater(done, new SystemException(ErrorCode.ENOTCONN, "shutdown"));
      return;
    }
    loop.requestStarted();
    shutdownRequested = true;
    onShutdown = done;
    if (unsent == null && !stream.isConnecting()) {
      if (loop.profile.shutsDownWithoutPolling()) {
        defer();
      } else {
        handOver();
      }
    }
  }

  /** Closes the stream once its shutdown is over. */
  void end() {
    closesAfterShutdown = true;
    if (!shutdownRequested && stream.endpoint() != null) {
      shutdown((error, result) -> {});
    } else if (onShutdown == null) {
      finishEnding();
    }
  }

  private void finishEnding() {
    if (isShutDown) {
      stream.closeAfterPeer();
    } else {
      stream.close();
    }
  }

  /** Starts on what was queued while the stream was connecting. */
  void connected(boolean succeeded) {
    if (succeeded && (unsent != null || onShutdown != null)) {
      handOver();
    } else if (!succeeded && (head != null || onShutdown != null)) {
      failUnsent(new SystemException(ErrorCode.ECANCELED, "write"));
      defer();
    }
  }

  /** The backend's report, in poll. */
  void written(long bytes, @Nullable SystemException error) {
    sending = false;
    progress(bytes, error);
    callBack();
  }

  /** The queue's turn in the pending phase. */
  @Override
  public void run() {
    deferred = false;
    if (!stream.isClosing()) {
      callBack();
    }
  }

  /** In the close phase: what had gone out still succeeds, and the rest is cancelled. */
  void cancel() {
    if (unsent != null) {
      failUnsent(new SystemException(ErrorCode.ECANCELED, "write"));
    }
    callBackWrites();
    if (onShutdown != null) {
      finishShutdown(new SystemException(ErrorCode.ECANCELED, "shutdown"));
    }
  }

  private void send(boolean tryAtOnce) {
    Write first = unsent;
    if (first == null || stream.isConnecting()) {
      return;
    }
    try {
      progress(tryAtOnce ? stream.connection("write").tryWrite(first) : 0, null);
    } catch (SystemException error) {
      failUnsent(error);
    }
    if (!Objects.equals(head, unsent)) {
      defer();
    }
  }

  private void progress(long bytes, @Nullable SystemException error) {
    stream.noteActivity();
    queuedBytes -= bytes;
    while (unsent != null && unsent.remaining == 0) {
      unsent = unsent.following();
    }
    if (error != null) {
      failUnsent(error);
    } else if (unsent != null) {
      handOver();
    }
  }

  private void handOver() {
    if (!sending) {
      sending = true;
      stream.connection("write").write(unsent);
    }
  }

  private void failUnsent(SystemException error) {
    for (; unsent != null; unsent = unsent.following()) {
      if (unsent.error == null) {
        unsent.error = error;
      }
    }
    queuedBytes = 0;
    owesDrain = false;
  }

  private void defer() {
    if (!deferred) {
      deferred = true;
      loop.defer(this);
    }
  }

  private void callBack() {
    boolean finished = false;
    try {
      callBackWrites();
      if (unsent == null && owesDrain && !stream.isClosing()) {
        owesDrain = false;
        if (onDrain != null && !shutdownRequested) {
          loop.dispatcher.dispatch(CallbackQueue.IO, stream, onDrain);
        }
      }
      if (head == null && onShutdown != null && !stream.isClosing() && !stream.isConnecting()) {
        finishShutdown(shutDownNow());
      }
      finished = true;
    } finally {
      if (!finished) {
        defer();
      }
    }
  }

  /** Calls back the writes that are over now. One that a callback adds waits for another pass. */
  private void callBackWrites() {
    int over = 0;
    for (Write write = head; write != null && !write.equals(unsent); write = write.following()) {
      over++;
    }
    for (; over > 0; over--) {
      Write write = requireNonNull(head);
      Callback<@Nullable Void> done = write.done;
      SystemException error = write.error;
      head = write.following();
      if (head == null) {
        tail = null;
      }
      stream.spareWrites.giveBack(write);
      if (done != null) {
        stream.completeWrite(done, error);
      }
    }
  }

  private @Nullable SystemException shutDownNow() {
    try {
      stream.connection("shutdown").shutdown();
      isShutDown = true;
      return null;
    } catch (SystemException error) {
      return error;
    }
  }

  private void finishShutdown(@Nullable SystemException error) {
    Callback<@Nullable Void> done = requireNonNull(onShutdown);
    onShutdown = null;
    try {
      stream.complete(done, error);
    } finally {
      if (closesAfterShutdown) {
        finishEnding();
      }
    }
  }
}
