package dev.gyre.node.binding.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.DebugTarget;
import dev.gyre.node.binding.inspector.server.InspectorServer;
import dev.gyre.node.binding.inspector.server.InspectorServer.Client;
import dev.gyre.node.binding.inspector.server.Pages;
import dev.gyre.node.runtime.Builtins;
import dev.gyre.node.runtime.NodeInstance;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Brings what debuggers send to the program's thread, whether that is idle, busy or paused. */
final class RemoteDebuggers implements DebugTarget.Attendant {
  private static final String HELP = "For help, see: https://nodejs.org/en/docs/inspector\n";

  private final NodeInstance node;
  private final DebugTarget target;
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Map<Client, RemoteSession> sessions = new LinkedHashMap<>();
  private @Nullable InspectorServer server;
  private @Nullable String url;
  private boolean isServing;
  private boolean awaitsRun;
  private boolean programEnded;

  RemoteDebuggers(NodeInstance node) {
    this.node = node;
    target = node.engine().debugTarget();
    target.attend(this);
    node.onTerminate(() -> inbox.add(() -> {}));
    node.beforeEnd(this::awaitDisconnection);
    node.onClose(this::close);
  }

  /** Returns the port. */
  int open(String host, InetSocketAddress address, Pages pages) {
    server = InspectorServer.start(address, pages, new Relay());
    String name = host.contains(":") ? "[" + host + "]" : host;
    url = "ws://" + name + ":" + server.port() + "/" + pages.id();
    say("Debugger listening on " + url + "\n" + HELP);
    return server.port();
  }

  @Nullable String url() {
    return url;
  }

  void close() {
    if (server != null) {
      server.close();
      server = null;
      url = null;
      inbox.clear();
      List.copyOf(sessions.keySet()).forEach(this::detach);
    }
  }

  void waitUntilToldToRun() {
    awaitsRun = true;
    sessions.values().forEach(RemoteSession::tellIfWaiting);
    serveWhile(() -> awaitsRun && server != null);
  }

  void pauseAtNextCall() {
    sessions.values().forEach(RemoteSession::pauseAtNextCall);
  }

  private void awaitDisconnection() {
    programEnded = true;
    serveArrived();
    if (!sessions.isEmpty()) {
      boolean keepsContext = false;
      for (RemoteSession session : sessions.values()) {
        keepsContext |= session.tellOfEnd();
      }
      if (!keepsContext) {
        target.announceEnd();
      }
      say("Waiting for the debugger to disconnect...\n");
      serveWhile(() -> !sessions.isEmpty());
    }
  }

  @Override
  public void toldToRun() {
    awaitsRun = false;
  }

  @Override
  public boolean serveOne() {
    if (sessions.isEmpty() || node.isTerminated()) {
      return false;
    }
    serveNext();
    return true;
  }

  @Override
  public void interjected() {
    if (isServing || inbox.isEmpty()) {
      return;
    } else if (Builtins.isLoading(node.engine())) {
      // An expression would find a module half made, and leave a global so for good.
      CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS).execute(target::interject);
    } else {
      serveArrived();
    }
  }

  /** A message that runs a script must not be overtaken from within it. */
  private void serveArrived() {
    serveWhile(() -> !isServing && !inbox.isEmpty());
  }

  private void serveWhile(BooleanSupplier isNeeded) {
    while (isNeeded.getAsBoolean() && !node.isTerminated()) {
      serveNext();
    }
  }

  /** No timer falls due meanwhile, so a pause does not put timers ahead of what they followed. */
  private void serveNext() {
    boolean wasServing = isServing;
    isServing = true;
    node.control().pauseTimers();
    try {
      inbox.take().run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      close();
    } finally {
      node.control().resumeTimers();
      isServing = wasServing;
    }
    if (!inbox.isEmpty()) {
      target.interject(); // The script that was just run may have used up the earlier ones.
    }
  }

  private void attach(Client client) {
    sessions.put(client, new RemoteSession(target, client, () -> awaitsRun));
    say("Debugger attached.\n");
  }

  private void detach(Client client) {
    RemoteSession session = sessions.remove(client);
    if (session != null) {
      session.close();
      if (sessions.isEmpty() && url != null && !programEnded) {
        say("Debugger ending on " + url + "\n" + HELP);
      }
    }
  }

  private void say(String text) {
    node.stdio().write(2, ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  private final class Relay implements InspectorServer.Listener {
    @Override
    public void attached(Client client) {
      post(() -> attach(client));
    }

    @Override
    public void received(Client client, String message) {
      post(
          () -> {
            RemoteSession session = sessions.get(client);
            if (session != null) {
              session.send(message);
            }
          });
    }

    @Override
    public void detached(Client client) {
      post(() -> detach(client));
    }

    private void post(Runnable task) {
      inbox.add(task);
      target.interject();
      // A simulated loop never sleeps, and a callback of ours would change its order.
      if (node.options().simulatedRandom() == null) {
        try {
          node.loop().execute(RemoteDebuggers.this::serveArrived);
        } catch (RejectedExecutionException programHasEnded) {
          // Nobody is left to hear.
        }
      }
    }
  }
}
