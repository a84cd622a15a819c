package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Endpoint;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A handle on a socket, pipe or terminal. Use it only on the loop's thread. */
public abstract class IoHandle extends Handle {
  private @Nullable Consumer<SystemException> onError;

  IoHandle(Loop loop) {
    super(loop);
  }

  /**
   * Sends {@code handler} the failures that have no callback of their own, such as a reset while
   * reading. The handle stays open until you close it. With no handler they are uncaught errors, as
   * in Node.
   */
  public final void onError(Consumer<SystemException> handler) {
    loop.owner.check("onError");
    onError = requireNonNull(handler, "handler");
  }

  /** The system's descriptor, or -1 if it is not open or the backend has none. */
  public final int descriptor() {
    loop.owner.check("descriptor");
    Endpoint endpoint = endpoint();
    return endpoint == null || isClosing() ? -1 : endpoint.descriptor();
  }

  /** Null while a socket has neither been bound nor connected. */
  abstract @Nullable Endpoint endpoint();

  final Endpoint opened(String syscall) {
    loop.owner.check(syscall);
    Endpoint endpoint = endpoint();
    if (endpoint == null || isClosing()) {
      throw new SystemException(ErrorCode.EBADF, syscall);
    }
    return endpoint;
  }

  final boolean hasErrorHandler() {
    return onError != null;
  }

  final void reportError(SystemException error) {
    loop.dispatcher.dispatch(
        CallbackQueue.IO, this, onError == null ? IoHandle::rethrow : onError, error);
  }

  final void complete(Callback<@Nullable Void> done, @Nullable SystemException error) {
    loop.requestFinished();
    loop.completions.dispatch(this, done, error);
  }

  static InetSocketAddress resolved(InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(
          "The host name \"" + address.getHostString() + "\" has not been resolved to an address");
    }
    return address;
  }

  /** A descriptor that was taken over may turn out to be of another family. */
  static InetSocketAddress internet(SocketAddress address) {
    if (address instanceof InetSocketAddress internet) {
      return internet;
    }
    throw new SystemException(ErrorCode.EAFNOSUPPORT, "getsockname");
  }

  private static void rethrow(SystemException error) {
    throw error;
  }
}
