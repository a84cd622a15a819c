package dev.gyre.node;

import dev.gyre.node.mount.Mounts;
import dev.gyre.node.permission.GrantedPolicy;
import dev.gyre.node.permission.Grants;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a builder had been told when it built. */
record Settings(
    String workingDirectory,
    Grants grants,
    Mounts mounts,
    Map<String, String> environment,
    Map<String, Object> modules,
    Set<Class<?>> classes,
    List<String> preloads,
    @Nullable Duration callTimeout,
    Duration startTimeout,
    @Nullable OutputStream out,
    @Nullable OutputStream err,
    System.Logger logger,
    @Nullable Consumer<JavaScriptException> onUncaughtError) {

  /** It holds parsed code and no thread or descriptor, so it is kept for the life of the JVM. */
  private static final SharedEngine ENGINE = new SharedEngine();

  NodeOptions toOptions() {
    return new NodeOptions()
        .mainBuiltin("internal/embed/main")
        .sharedEngine(ENGINE)
        .workingDirectory(workingDirectory)
        .environment(environment)
        .fileView(mounts::over)
        .policy(new GrantedPolicy(grants, mounts));
  }
}
