package dev.gyre.node.binding.crypto;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Plain ChaCha20, whose IV begins with the block counter. When the counter's 32 bits overflow,
 * OpenSSL carries into the nonce and the JDK does not; so a new cipher takes over there.
 */
final class ChaChaRun extends CipherRun {
  private static final int BLOCK_BYTES = 64;

  private final SecretKeySpec key;
  private final ByteBuffer nextIv;
  private @Nullable Cipher cipher;
  private long bytesUntilCarry;

  ChaChaRun(byte[] key, byte[] iv) {
    this.key = new SecretKeySpec(key, CipherSpec.CHACHA);
    this.nextIv = ByteBuffer.wrap(iv).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  byte[] process(byte[] input) throws GeneralSecurityException {
    byte[] output = new byte[input.length];
    for (int done = 0; done < input.length; ) {
      if (cipher == null || bytesUntilCarry == 0) {
        cipher = nextCipher();
      }
      int count = (int) Math.min(input.length - done, bytesUntilCarry);
      cipher.update(input, done, count, output, done);
      bytesUntilCarry -= count;
      done += count;
    }
    return output;
  }

  private Cipher nextCipher() throws GeneralSecurityException {
    int counter = nextIv.getInt(0);
    byte[] nonce = Arrays.copyOfRange(nextIv.array(), Integer.BYTES, nextIv.capacity());
    Cipher next = Cipher.getInstance(CipherSpec.CHACHA);
    next.init(Cipher.ENCRYPT_MODE, key, new ChaCha20ParameterSpec(nonce, counter));
    long blocks = (1L << Integer.SIZE) - Integer.toUnsignedLong(counter);
    bytesUntilCarry = blocks * BLOCK_BYTES;
    nextIv.putLong(0, nextIv.getLong(0) + blocks);
    return next;
  }

  @Override
  byte[] processLast() {
    return new byte[0];
  }
}
