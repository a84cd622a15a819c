package dev.gyre.loop.udp;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Outcome;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A UDP socket's sends, in order: those that are over but not called back, and those waiting. */
final class DatagramQueue {
  private record Send(
      ByteBuffer data, @Nullable InetSocketAddress target, Callback<@Nullable Void> done) {}

  private record Outcome(Callback<@Nullable Void> done, @Nullable SystemException error) {}

  private final UdpSocketImpl socket;
  private final DatagramEndpoint endpoint;
  private final ArrayDeque<Send> waiting = new ArrayDeque<>();
  private final ArrayDeque<Outcome> over = new ArrayDeque<>();
  private boolean deferred;

  DatagramQueue(UdpSocketImpl socket, DatagramEndpoint endpoint) {
    this.socket = socket;
    this.endpoint = endpoint;
  }

  int count() {
    return waiting.size() + over.size();
  }

  long waitingBytes() {
    return waiting.stream().mapToLong(send -> send.data.remaining()).sum();
  }

  boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    return waiting.isEmpty() && endpoint.trySend(data, target);
  }

  void add(ByteBuffer data, @Nullable InetSocketAddress target, Callback<@Nullable Void> done) {
    socket.loop.requestStarted();
    waiting.add(new Send(data, target, done));
    if (waiting.size() == 1) {
      sendWaiting();
    }
  }

  /** The backend's report on the oldest waiting send. */
  void sent(@Nullable SystemException error) {
    finishOldest(error);
    sendWaiting();
  }

  void cancel() {
    while (!waiting.isEmpty()) {
      over.add(
          new Outcome(waiting.remove().done, new SystemException(ErrorCode.ECANCELED, "send")));
    }
    callBack();
  }

  private void sendWaiting() {
    for (Send send = waiting.peek(); send != null; send = waiting.peek()) {
      try {
        if (!endpoint.trySend(send.data, send.target)) {
          endpoint.send(send.data, send.target);
          return;
        }
        finishOldest(null);
      } catch (SystemException error) {
        finishOldest(error);
      }
    }
  }

  private void finishOldest(@Nullable SystemException error) {
    over.add(new Outcome(waiting.remove().done, error));
    defer();
  }

  private void defer() {
    if (!deferred) {
      deferred = true;
      socket.loop.defer(this::runPending);
    }
  }

  private void runPending() {
    deferred = false;
    if (socket.isClosing()) {
      return;
    }
    try {
      callBack();
    } finally {
      if (!over.isEmpty()) {
        defer();
      }
    }
  }

  private void callBack() {
    for (int left = over.size(); left > 0; left--) {
      Outcome outcome = over.remove();
      socket.complete(outcome.done, outcome.error);
    }
  }
}
