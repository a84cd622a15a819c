package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.guest.Plan;
import dev.gyre.node.mount.Folder;
import dev.gyre.node.mount.Mounts;
import dev.gyre.node.permission.Endpoint;
import dev.gyre.node.permission.Grants;
import dev.gyre.node.runtime.Policy.Permission;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A Node program that takes calls from Java, with a thread and an event loop of its own.
 *
 * <pre>{@code
 * try (NodeRuntime node = NodeRuntime.builder().root(dir).callTimeout(ofSeconds(2)).build()) {
 *   String html = node.module("./page.js").call("render", String.class, user).join();
 * }
 * }</pre>
 *
 * <p>Safe from any thread. Calls begin in the order in which they were made, and overlap while they
 * wait for promises. Futures complete on the runtime's thread, so chain slow work with the {@code
 * Async} methods. A future fails with:
 *
 * <ul>
 *   <li>{@link JavaScriptException} if the script threw, or its promise was rejected;
 *   <li>{@link ClassCastException} if a value does not fit its Java type;
 *   <li>{@link java.util.concurrent.TimeoutException} if the call outlasted its limit;
 *   <li>{@link RuntimeEndedException} if the runtime ended first.
 * </ul>
 *
 * <p>A time-out, or cancelling a call that has begun, ends the whole runtime: a script stopped half
 * way cannot be trusted to go on. A {@link NodePool} replaces such runtimes.
 */
public final class NodeRuntime implements AutoCloseable {
  private final Session session;

  private NodeRuntime(Session session) {
    this.session = session;
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Runs code, and gives its last value, or what that resolves to if it is a promise. The code has
   * {@code require} and {@code import()}, which start at the root. Its {@code let} and {@code
   * const} last for this call; its {@code var} and functions are globals.
   */
  public <T> CompletableFuture<T> eval(String code, Class<T> resultType) {
    return session.eval(code, resultType);
  }

  /** The module that a file in the root would get for this specifier, such as {@code "./a.js"}. */
  public NodeModule module(String specifier) {
    return new NodeModule(session, specifier);
  }

  /** False once it has been closed or stopped, or has exited. */
  public boolean isOpen() {
    return !session.hasEnded();
  }

  /**
   * Stops the script with no {@code exit} event, fails the pending calls, and waits until its
   * threads and descriptors are released. On the runtime's own thread it does not wait.
   */
  @Override
  public void close() {
    session.close();
    session.awaitRelease();
  }

  /**
   * Says where scripts come from and what they may do. They may read under the root, and nothing
   * else that is not allowed here. A builder can build any number of runtimes.
   */
  public static final class Builder {
    private static final String MOUNTED_ROOT = "/gyre-root";
    private static final Duration LONGEST_LIMIT = Duration.ofDays(365 * 100);

    private static final Duration POOLED_CALL_TIMEOUT = Duration.ofMinutes(1);
    private static final long LEAST_MEMORY = 16L << 20;
    private static final long MOST_MEMORY_BY_DEFAULT = 512L << 20;
    private static final int SHARES_OF_THE_HEAP = 8;

    private final Grants grants = new Grants();
    private final Map<String, String> environment = new LinkedHashMap<>();
    private final Map<String, Object> modules = new LinkedHashMap<>();
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final List<String> preloads = new ArrayList<>();
    private final Set<Class<?>> opaque = new LinkedHashSet<>();
    private final List<Converter> converters = new ArrayList<>();
    private long memoryBytes =
        Math.max(
            2 * LEAST_MEMORY,
            Math.min(
                MOST_MEMORY_BY_DEFAULT, Runtime.getRuntime().maxMemory() / SHARES_OF_THE_HEAP));
    private boolean inChildProcess;
    private Mounts packages = Mounts.NONE;
    private @Nullable Folder root;
    private @Nullable Duration callTimeout;
    private Duration startTimeout = Duration.ofMinutes(2);
    private @Nullable OutputStream out;
    private @Nullable OutputStream err;
    private System.Logger logger = System.getLogger("dev.gyre.node");
    private @Nullable Consumer<JavaScriptException> onUncaughtError;

    private Builder() {}

    /**
     * The working directory, where modules are found: a folder of any file system, or a jar or zip.
     *
     * @throws IllegalArgumentException if it is none of those
     */
    public Builder root(Path folder) {
      root = Folder.of(folder);
      return this;
    }

    /** Takes the root from a folder of resources of this thread's context class loader. */
    public Builder rootOnClassPath(String folder) {
      return rootOnClassPath(folder, classLoader());
    }

    /** Takes the root from a folder of that class loader's resources. */
    public Builder rootOnClassPath(String folder, ClassLoader loader) {
      root = Folder.onClassPath(loader, folder);
      return this;
    }

    /**
     * Installs npm packages from their WebJars on the class path, as if in a {@code node_modules}
     * above the root. Name the packages that they depend on too.
     */
    public Builder webJars(String... packageNames) {
      return webJars(classLoader(), packageNames);
    }

    /** As the shorter form, from that class loader's WebJars. */
    public Builder webJars(ClassLoader loader, String... packageNames) {
      for (String name : packageNames) {
        packages = packages.with("/node_modules/" + name, Folder.ofWebJar(loader, name));
      }
      return this;
    }

    private static ClassLoader classLoader() {
      ClassLoader context = Thread.currentThread().getContextClassLoader();
      return context == null ? NodeRuntime.class.getClassLoader() : context;
    }

    /**
     * Offers Java to scripts, for {@code require(name)} and {@code import}. An object gives its
     * public methods, a lambda a function, and a map its entries. They are called on the runtime's
     * thread, so one that would block should return a {@code CompletableFuture}.
     */
    public Builder module(String name, Object exports) {
      if (!name.matches("[@\\w][\\w@/.:-]*") || name.startsWith("node:")) {
        throw new IllegalArgumentException("\"" + name + "\" cannot be the name of a module");
      }
      modules.put(name, requireNonNull(exports, "exports"));
      return this;
    }

    /** Adds a converter. The first that handles a type converts it. */
    public Builder converter(Converter converter) {
      converters.add(requireNonNull(converter, "converter"));
      return this;
    }

    /**
     * Keeps beans, records and value types of these classes from being copied. Scripts can only
     * hold them and pass them back.
     */
    public Builder opaque(Class<?>... types) {
      opaque.addAll(List.of(types));
      return this;
    }

    /**
     * How many bytes a runtime's scripts may hold, buffers included. Past that it ends. By default
     * an eighth of the JVM's largest heap, but from 32 to 512 MB.
     */
    public Builder memoryLimit(long bytes) {
      if (bytes < LEAST_MEMORY) {
        throw new IllegalArgumentException(
            "A memory limit must be at least 16 MB, not " + bytes + " bytes");
      }
      memoryBytes = Math.min(bytes, 1L << 40);
      return this;
    }

    /**
     * Gives each runtime a JVM of its own, so that nothing a script does can end this one or fill
     * its heap. The API stays the same; starting and calls cost more.
     */
    public Builder inChildProcess() {
      inChildProcess = true;
      return this;
    }

    /** Loads these modules while a runtime starts, so that no call's time limit pays for it. */
    public Builder preload(String... specifiers) {
      preloads.addAll(List.of(specifiers));
      return this;
    }

    /**
     * How long a call may take from when it begins, its promise included. By default a minute in a
     * pool, and otherwise for ever.
     */
    public Builder callTimeout(Duration limit) {
      callTimeout = checked(limit);
      return this;
    }

    /** How long starting and preloading may take. By default, two minutes. */
    public Builder startTimeout(Duration limit) {
      startTimeout = checked(limit);
      return this;
    }

    private static Duration checked(Duration limit) {
      if (limit.isNegative() || limit.isZero()) {
        throw new IllegalArgumentException("A time limit must be positive, not " + limit);
      }
      return limit.compareTo(LONGEST_LIMIT) > 0 ? LONGEST_LIMIT : limit;
    }

    /** Takes standard output in place of the logger. It is flushed, and never closed. */
    public Builder stdout(OutputStream stream) {
      out = requireNonNull(stream, "stream");
      return this;
    }

    /** As {@link #stdout}, for standard error. */
    public Builder stderr(OutputStream stream) {
      err = requireNonNull(stream, "stream");
      return this;
    }

    /**
     * Gets standard output at {@code INFO} and standard error at {@code WARNING}. By default, the
     * logger named {@code dev.gyre.node}.
     */
    public Builder logger(System.Logger logger) {
      this.logger = requireNonNull(logger, "logger");
      return this;
    }

    /**
     * Hears of uncaught exceptions and unhandled rejections, and lets the runtime go on. Without a
     * handler they are written to standard error and end the runtime, as in Node.
     */
    public Builder onUncaughtError(Consumer<JavaScriptException> handler) {
      onUncaughtError = requireNonNull(handler, "handler");
      return this;
    }

    /** Allows reading these files, and all below these folders. */
    public Builder allowRead(Path... paths) {
      List.of(paths).forEach(grants::allowRead);
      return this;
    }

    /** Allows writing, as well as reading, these files and all below these folders. */
    public Builder allowWrite(Path... paths) {
      List.of(paths).forEach(grants::allowWrite);
      return allowRead(paths);
    }

    /**
     * Allows TCP connections, and so {@code fetch}, to a port of a host: a name, {@code *.domain},
     * {@code *}, an address, or a range such as {@code 10.0.0.0/8}. Names and {@code *} cover only
     * public addresses, except that {@code localhost} covers the loopback ones.
     */
    public Builder allowConnect(String host, int port) {
      return allow(Permission.CONNECT, host, port);
    }

    /** As {@link #allowConnect(String, int)}, for every port. */
    public Builder allowConnect(String host) {
      grants.allow(Permission.CONNECT, new Endpoint(host, Endpoint.ANY_PORT));
      return this;
    }

    /**
     * Allows a TCP server on an address or {@code localhost}. Port 0 allows {@code listen(0)}. A
     * server that names no address gets this one.
     */
    public Builder allowListen(String address, int port) {
      return allow(Permission.LISTEN, address, port);
    }

    /** Allows UDP sockets to send to, or to bind, a port of a host as for {@link #allowConnect}. */
    public Builder allowDatagrams(String host, int port) {
      return allow(Permission.DATAGRAM, host, port);
    }

    private Builder allow(Permission permission, String host, int port) {
      if (port < 0) {
        throw new IllegalArgumentException("The port must be from 0 to 65535, not " + port);
      }
      grants.allow(permission, new Endpoint(host, port));
      return this;
    }

    /** Allows child processes, which no other permission restrains. */
    public Builder allowProcesses() {
      grants.allow(Permission.CHILD_PROCESS);
      return this;
    }

    /** Allows native add-ons, which need V8, and which no other permission restrains. */
    public Builder allowAddons() {
      grants.allow(Permission.ADDON);
      return this;
    }

    /** Allows worker threads, which have the same permissions but no Java modules or classes. */
    public Builder allowWorkers() {
      grants.allow(Permission.WORKER);
      return this;
    }

    /** Allows facts about the machine and its user, such as {@code os.hostname()}. */
    public Builder allowSystemInfo() {
      grants.allow(Permission.SYSTEM_INFO);
      return this;
    }

    /** Copies these variables of the JVM, where they are set, to {@code process.env}. */
    public Builder allowEnv(String... names) {
      for (String name : names) {
        String value = System.getenv(name);
        if (value != null) {
          env(name, value);
        }
      }
      return this;
    }

    /** Sets a variable of {@code process.env}, which is otherwise empty. */
    public Builder env(String name, String value) {
      environment.put(requireNonNull(name, "name"), requireNonNull(value, "value"));
      return this;
    }

    /**
     * Allows the public constructors, methods and constants of these classes. A script gets one as
     * {@code require('java:java.time.LocalDate')}, and can call the instances that it is given.
     */
    public Builder allowClasses(Class<?>... types) {
      classes.addAll(List.of(types));
      return this;
    }

    /**
     * Starts a runtime, and waits until it can take calls.
     *
     * @throws JavaScriptException if a preloaded module throws
     * @throws RuntimeEndedException if one exits, or starting outlasts its limit
     */
    public NodeRuntime build() {
      Session session = new Session(settings(callTimeout), new Session.Owner() {});
      session.start();
      session.awaitStart();
      return new NodeRuntime(session);
    }

    /**
     * Starts {@code size} runtimes, as {@link #build} does.
     *
     * @param queueCapacity how many calls may wait while all of them are busy
     */
    public NodePool buildPool(int size, int queueCapacity) {
      if (size < 1 || queueCapacity < 0) {
        throw new IllegalArgumentException(
            "A pool needs a size of at least 1 and a capacity of at least 0, not %d and %d"
                .formatted(size, queueCapacity));
      }
      Sessions sessions =
          new Sessions(
              settings(callTimeout == null ? POOLED_CALL_TIMEOUT : callTimeout),
              size,
              queueCapacity);
      sessions.start();
      return new NodePool(sessions);
    }

    private Settings settings(@Nullable Duration callLimit) {
      Grants granted = grants.copy();
      Mounts mounts = packages;
      String directory = "/";
      if (root != null && root.isOnDisk()) {
        granted.allowRead(root.path());
        directory = root.path().toString();
      } else if (root != null) {
        mounts = packages.with(MOUNTED_ROOT, root);
        directory = MOUNTED_ROOT;
      }
      return new Settings(
          new Plan(directory, granted, mounts, new LinkedHashMap<>(environment), memoryBytes),
          inChildProcess,
          new LinkedHashMap<>(modules),
          new LinkedHashSet<>(classes),
          new Conversions(List.copyOf(converters), Set.copyOf(classes), Set.copyOf(opaque)),
          List.copyOf(preloads),
          callLimit,
          startTimeout,
          out,
          err,
          logger,
          onUncaughtError);
    }
  }
}
