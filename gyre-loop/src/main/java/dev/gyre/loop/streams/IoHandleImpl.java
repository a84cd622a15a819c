package dev.gyre.loop.streams;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.IoHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.handles.HandleImpl;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.turn.Loop;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is behind {@link IoHandle}. */
public abstract class IoHandleImpl extends HandleImpl implements IoHandle {
  public final Loop loop;
  private @Nullable Consumer<SystemException> onError;

  protected IoHandleImpl(Loop loop) {
    super(loop.handles);
    this.loop = loop;
  }

  @Override
  public final void onError(Consumer<SystemException> handler) {
    loop.owner.check("onError");
    onError = requireNonNull(handler, "handler");
  }

  @Override
  public final int descriptor() {
    loop.owner.check("descriptor");
    Endpoint endpoint = endpoint();
    return endpoint == null || isClosing() ? -1 : endpoint.descriptor();
  }

  /** Its addresses in words, such as {@code "from 10.0.0.1:41000 to 10.0.0.2:80"}; or nothing. */
  public String place() {
    String local = addressInWords(Endpoint::localAddress);
    String remote = addressInWords(Endpoint::remoteAddress);
    if (local.isEmpty()) {
      return remote.isEmpty() ? "" : "to " + remote;
    }
    return remote.isEmpty() ? "on " + local : "from " + local + " to " + remote;
  }

  private String addressInWords(Function<Endpoint, SocketAddress> side) {
    try {
      return inWords(side.apply(opened("getsockname")));
    } catch (SystemException hasNoSuchAddress) {
      return "";
    }
  }

  static String inWords(SocketAddress address) {
    if (!(address instanceof InetSocketAddress internet)) {
      return address.toString();
    }
    String host = internet.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + internet.getPort();
  }

  /** Null while a socket has neither been bound nor connected. */
  protected abstract @Nullable Endpoint endpoint();

  protected final Endpoint opened(String syscall) {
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

  protected final void reportError(SystemException error) {
    loop.dispatcher.dispatch(
        CallbackQueue.IO, this, onError == null ? IoHandleImpl::rethrow : onError, error);
  }

  public final void complete(Callback<@Nullable Void> done, @Nullable SystemException error) {
    loop.requestFinished();
    loop.completions.dispatch(this, done, error);
  }

  protected static InetSocketAddress resolved(InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException(
          "The host name \"" + address.getHostString() + "\" has not been resolved to an address");
    }
    return address;
  }

  /** A descriptor that was taken over may turn out to be of another family. */
  protected static InetSocketAddress internet(SocketAddress address) {
    if (address instanceof InetSocketAddress internet) {
      return internet;
    }
    throw new SystemException(ErrorCode.EAFNOSUPPORT, "getsockname");
  }

  private static void rethrow(SystemException error) {
    throw error;
  }
}
