package dev.gyre.node;

import dev.gyre.node.guest.Guest;
import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.guest.Plan;
import dev.gyre.node.guest.child.ChildGuest;
import dev.gyre.node.runtime.Stdio;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a builder had been told when it built. */
record Settings(
    Plan plan,
    boolean inChildProcess,
    Map<String, Object> modules,
    Set<Class<?>> classes,
    Conversions conversions,
    List<String> preloads,
    @Nullable Duration callTimeout,
    Duration startTimeout,
    @Nullable OutputStream out,
    @Nullable OutputStream err,
    System.Logger logger,
    @Nullable Consumer<JavaScriptException> onUncaughtError) {

  Guest newGuest(Stdio stdio, Guest.Host host) {
    return inChildProcess
        ? new ChildGuest(plan, stdio, host, logger)
        : new LocalGuest(plan, stdio, host);
  }
}
