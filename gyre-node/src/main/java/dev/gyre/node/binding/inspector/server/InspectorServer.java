package dev.gyre.node.binding.inspector.server;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;

/** Listens on a loop and a thread of its own, so that it answers while the program is paused. */
public final class InspectorServer {
  /** One debugger. Safe from any thread. */
  public interface Client {
    void send(String message);
  }

  /** Hears from the debuggers, on the server's thread. */
  public interface Listener {
    void attached(Client client);

    void received(Client client, String message);

    void detached(Client client);
  }

  private final EventLoop loop;
  private final int port;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  private InspectorServer(EventLoop loop, int port) {
    this.loop = loop;
    this.port = port;
  }

  /**
   * Returns once it listens.
   *
   * @throws SystemException if it cannot
   */
  public static InspectorServer start(InetSocketAddress address, Pages pages, Listener listener) {
    CompletableFuture<InspectorServer> started = new CompletableFuture<>();
    Thread thread = new Thread(() -> serve(address, pages, listener, started), "gyre-inspector");
    thread.setDaemon(true);
    thread.start();
    try {
      return started.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SystemException refusal ? refusal : e;
    }
  }

  private static void serve(
      InetSocketAddress address,
      Pages pages,
      Listener listener,
      CompletableFuture<InspectorServer> started) {
    InspectorServer server = null;
    try (EventLoop loop = EventLoop.create()) {
      TcpServer listening =
          TcpServer.listen(
              loop, address, socket -> new Connection(loop, socket, pages, listener).start());
      listening.onError(outOfDescriptors -> {}); // It tries again by itself.
      server = new InspectorServer(loop, listening.localAddress().getPort());
      started.complete(server);
      loop.run();
    } catch (RuntimeException failure) {
      if (!started.completeExceptionally(failure)) {
        throw failure;
      }
    } finally {
      if (server != null) {
        server.closed.complete(true);
      }
    }
  }

  public int port() {
    return port;
  }

  /** Drops the clients, and returns once the port is free. */
  public void close() {
    post(loop, loop::stop);
    closed.join();
  }

  static void post(EventLoop loop, Runnable task) {
    try {
      loop.execute(task);
    } catch (RejectedExecutionException serverHasClosed) {
      // And its connections with it.
    }
  }
}
