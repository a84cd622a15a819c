package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.spi.SimulatedThread;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Random values. A simulated run can repeat its own. */
public final class RandomBinding implements Binding {
  private static final int PRIME_CERTAINTY_BITS = 128;

  private final NodeInstance node;
  private final Random random;

  public RandomBinding(NodeInstance node) {
    this.node = node;
    SimulatedThread simulated = node.options().simulatedThread();
    random = simulated == null ? new SecureRandom() : simulated.randomBytes();
  }

  @Override
  public void define(Exports exports) {
    exports.action("fill", this::fill);
    exports.function("below", args -> (double) random.nextLong(args.int64(0)));
    exports.function("uuid", args -> uuid().toString());
    exports.function("prime", this::prime);
    exports.function("isPrime", this::isPrime);
  }

  @Override
  public boolean takesProgramsTime(String function, Args args) {
    return function.matches("prime|isPrime") && args.isNullish(1);
  }

  /** Version 4: random, but for the bits of the version and the variant. */
  private UUID uuid() {
    return new UUID(
        (random.nextLong() & ~0xF000L) | 0x4000, (random.nextLong() >>> 2) | Long.MIN_VALUE);
  }

  private void fill(Args args) {
    if (args.isNullish(1)) {
      fill(args.bytes(0));
      return;
    }
    JsFunction done = args.callback(1);
    ByteBuffer target = args.pin(0, done);
    node.loop().queueWork(() -> fill(target), (error, filled) -> done.call(error, filled));
  }

  private boolean fill(ByteBuffer target) {
    byte[] bytes = new byte[target.remaining()];
    random.nextBytes(bytes);
    target.put(bytes);
    return true;
  }

  private @Nullable Object prime(Args args) {
    int bits = args.int32(0);
    return Jobs.run(
        node, args, 1, bits / Byte.SIZE, () -> new BigInteger(bits, PRIME_CERTAINTY_BITS, random));
  }

  private @Nullable Object isPrime(Args args) {
    BigInteger candidate = new BigInteger(1, Jobs.copy(args, 0));
    return Jobs.run(node, args, 1, () -> candidate.isProbablePrime(PRIME_CERTAINTY_BITS));
  }
}
