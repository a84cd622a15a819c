package dev.gyre.node.binding.crypto;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.engine.NodeError;
import java.security.GeneralSecurityException;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * A block cipher with no authentication. It starts with its first data, when its padding is known.
 */
final class PlainCipherRun extends CipherRun {
  private final CipherSpec spec;
  private final boolean encrypts;
  private final byte[] key;
  private final byte[] iv;
  private boolean padded = true;
  private boolean hasInput;
  private @Nullable Cipher cipher;

  PlainCipherRun(CipherSpec spec, boolean encrypts, byte[] key, byte[] iv) {
    this.spec = spec;
    this.encrypts = encrypts;
    this.key = key;
    this.iv = iv;
  }

  @Override
  void setPadding(boolean padded) {
    if (isFinished()) {
      throw invalidState("setAutoPadding");
    }
    if (cipher != null && padded != this.padded && spec.blockBytes() > 1) {
      throw new NodeError(
          "ERR_CRYPTO_INVALID_STATE", "Changing the padding after update() is not supported");
    }
    this.padded = padded;
  }

  @Override
  byte[] process(byte[] input) throws GeneralSecurityException {
    hasInput |= input.length > 0;
    return spec.mode().equals("wrap")
        ? wrap(input)
        : requireNonNullElse(started().update(input), new byte[0]);
  }

  /** As in OpenSSL, each piece of data is a whole key. */
  private byte[] wrap(byte[] input) throws GeneralSecurityException {
    if (input.length < (encrypts ? 2 : 3) * spec.blockBytes()) {
      throw wrongLength();
    }
    return complete(input);
  }

  @Override
  byte[] processLast() throws GeneralSecurityException {
    if (spec.mode().equals("wrap")) {
      return new byte[0];
    }
    // Padding fills at least one block, but the JDK deciphers nothing to nothing.
    if (!encrypts && hasPadding() && !hasInput) {
      throw wrongLength();
    }
    return complete(new byte[0]);
  }

  private boolean hasPadding() {
    return padded && spec.blockBytes() > 1;
  }

  private byte[] complete(byte[] input) throws GeneralSecurityException {
    try {
      return started().doFinal(input);
    } catch (BadPaddingException wrongKey) {
      throw badDecrypt();
    } catch (IllegalBlockSizeException cutShort) {
      throw wrongLength();
    }
  }

  private static NodeError wrongLength() {
    return new NodeError(
        "ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH",
        "error:1C80006B:Provider routines::wrong final block length");
  }

  private Cipher started() throws GeneralSecurityException {
    if (cipher == null) {
      Cipher made = Cipher.getInstance(transformation());
      made.init(
          encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
          new SecretKeySpec(key, spec.algorithm()),
          iv.length == 0 ? null : new IvParameterSpec(iv));
      cipher = made;
    }
    return cipher;
  }

  private String transformation() {
    return spec.mode().equals("wrap")
        ? "AES/KW/NoPadding"
        : spec.algorithm() + "/" + spec.mode() + (hasPadding() ? "/PKCS5Padding" : "/NoPadding");
  }
}
