package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.NodeInstance;
import java.io.IOException;
import java.security.GeneralSecurityException;
import org.jspecify.annotations.Nullable;

/** Runs a computation at once, or on the pool if JavaScript gave a callback. */
final class Jobs {
  /** A computation that touches no JavaScript value. */
  interface Job<T extends @Nullable Object> {
    T compute() throws GeneralSecurityException, IOException;
  }

  private Jobs() {}

  static @Nullable Object run(NodeInstance node, Args args, int callbackIndex, Job<?> job) {
    return run(node, args, callbackIndex, 0, job);
  }

  /** For a job whose result is as large as the script asks. Many may wait to be handed over. */
  static @Nullable Object run(
      NodeInstance node, Args args, int callbackIndex, long resultBytes, Job<?> job) {
    node.ledger().require(resultBytes);
    if (args.isNullish(callbackIndex)) {
      return now(job);
    }
    node.ledger().charge(resultBytes);
    JsFunction done = args.callback(callbackIndex);
    node.loop()
        .queueWork(
            () -> now(job),
            (error, result) -> {
              node.ledger().refund(resultBytes);
              done.call(error, result);
            });
    return null;
  }

  static <T extends @Nullable Object> T now(Job<T> job) {
    try {
      return job.compute();
    } catch (GeneralSecurityException | IOException failure) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", String.valueOf(failure.getMessage()));
    }
  }

  /** Copies an argument's bytes, which the program may change while the pool works. */
  static byte[] copy(Args args, int index) {
    return Bytes.readAll(args.bytes(index));
  }
}
