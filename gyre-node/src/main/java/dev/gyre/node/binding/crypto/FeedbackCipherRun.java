package dev.gyre.node.binding.crypto;

import org.bouncycastle.crypto.StreamCipher;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.CFBBlockCipher;
import org.bouncycastle.crypto.modes.OFBBlockCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/** AES in CFB or OFB mode. Node gives a byte for a byte, where the JDK waits for a whole block. */
final class FeedbackCipherRun extends CipherRun {
  private static final int FEEDBACK_BITS = 128;

  private final StreamCipher cipher;

  FeedbackCipherRun(CipherSpec spec, boolean encrypts, byte[] key, byte[] iv) {
    cipher =
        spec.mode().equals("cfb")
            ? CFBBlockCipher.newInstance(AESEngine.newInstance(), FEEDBACK_BITS)
            : new OFBBlockCipher(AESEngine.newInstance(), FEEDBACK_BITS);
    cipher.init(encrypts, new ParametersWithIV(new KeyParameter(key), iv));
  }

  @Override
  byte[] process(byte[] input) {
    byte[] output = new byte[input.length];
    cipher.processBytes(input, 0, input.length, output, 0);
    return output;
  }

  @Override
  byte[] processLast() {
    return new byte[0];
  }
}
