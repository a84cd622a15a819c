package dev.gyre.node.binding.addon;

import dev.gyre.engine.Addons;
import dev.gyre.loop.Request;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.NodeInstance;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A program's pool and loop, as its add-ons see them. */
final class AddonHost implements Addons.Host {
  private final NodeInstance node;
  private final @Nullable RealThreads realThreads;

  AddonHost(NodeInstance node) {
    this.node = node;
    SimulatedThread simulated = node.backend().simulatedThread();
    if (simulated != null) {
      simulated.admit("an add-on's own files, clock and threads are real");
    }
    realThreads = simulated == null ? null : new RealThreads(node.loop());
  }

  @Override
  public BooleanSupplier queueWork(Runnable work, Consumer<Boolean> done) {
    Request request =
        node.loop()
            .queueWork(
                Executors.callable(work),
                (cancellation, result) -> done.accept(cancellation != null));
    return request::cancel;
  }

  @Override
  public Addons.Channel openChannel(Runnable step) {
    LoopChannel channel = new LoopChannel(node, step);
    return realThreads == null ? channel : realThreads.follow(channel);
  }
}
