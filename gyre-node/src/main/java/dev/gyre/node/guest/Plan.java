package dev.gyre.node.guest;

import dev.gyre.engine.Limits;
import dev.gyre.node.mount.Mounts;
import dev.gyre.node.permission.GrantedPolicy;
import dev.gyre.node.permission.Grants;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import java.util.Map;

/** What an embedded program starts from, and may do. */
public record Plan(
    String workingDirectory,
    Grants grants,
    Mounts mounts,
    Map<String, String> environment,
    long memoryBytes) {
  /** It holds parsed code and no thread or descriptor, so it is kept for the life of the JVM. */
  private static final SharedEngine ENGINE = new SharedEngine();

  NodeOptions toOptions() {
    return new NodeOptions()
        .mainBuiltin("internal/embed/main")
        .sharedEngine(ENGINE)
        .workingDirectory(workingDirectory)
        .environment(environment)
        .limits(Limits.NONE.withTotal(memoryBytes))
        .fileView(mounts::over)
        .policy(new AdvisingPolicy(new GrantedPolicy(grants, mounts)));
  }
}
