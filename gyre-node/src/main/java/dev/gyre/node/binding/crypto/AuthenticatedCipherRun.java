package dev.gyre.node.binding.crypto;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * AES-GCM or ChaCha20-Poly1305. Node answers each update at once, byte for byte, and programs rely
 * on it; the JDK holds data back, and when decrypting all of it. So both directions use two of the
 * JDK's encrypting ciphers: one is fed zeros and gives the key stream, and the other is fed the
 * plain text and gives the tag.
 */
final class AuthenticatedCipherRun extends CipherRun {
  private static final int FULL_TAG_BYTES = 16;
  private static final int READ_AHEAD_BYTES = 64;

  private final CipherSpec spec;
  private final boolean encrypts;
  private final @Nullable Integer tagBytes;
  private final Cipher keyStreamSource;
  private final Cipher tagSource;
  private ByteBuffer keyStream = ByteBuffer.allocate(0);
  private long associatedBytes;
  private boolean hasData;
  private byte @Nullable [] tag;

  AuthenticatedCipherRun(
      CipherSpec spec, boolean encrypts, byte[] key, byte[] iv, @Nullable Integer tagBytes)
      throws GeneralSecurityException {
    this.spec = spec;
    this.encrypts = encrypts;
    this.tagBytes = tagBytes == null && !spec.isGcm() ? Integer.valueOf(FULL_TAG_BYTES) : tagBytes;
    this.keyStreamSource = newEncrypter(spec, key, iv);
    this.tagSource = newEncrypter(spec, key, iv);
    if (tagBytes != null) {
      checkTagLength(tagBytes);
    }
  }

  private static Cipher newEncrypter(CipherSpec spec, byte[] key, byte[] iv)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance(spec.isGcm() ? "AES/GCM/NoPadding" : "ChaCha20-Poly1305");
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(key, spec.algorithm()),
        spec.isGcm()
            ? new GCMParameterSpec(FULL_TAG_BYTES * Byte.SIZE, iv)
            : new IvParameterSpec(iv));
    return cipher;
  }

  private void checkTagLength(int length) {
    boolean possible = spec.isGcm() ? length == 4 || length == 8 || length >= 12 : length > 0;
    if (!possible || length > FULL_TAG_BYTES || (tagBytes != null && tagBytes != length)) {
      throw new NodeError(
          NodeError.Type.TYPE_ERROR,
          "ERR_CRYPTO_INVALID_AUTH_TAG",
          "Invalid authentication tag length: " + length);
    }
  }

  @Override
  void addAssociatedData(byte[] data) {
    if (hasData || isFinished()) {
      throw invalidState("setAAD");
    }
    tagSource.updateAAD(data);
    associatedBytes += data.length;
  }

  /** The JDK gathers associated data rather than hash it as it comes. */
  @Override
  public long heldBytes() {
    return 2 * super.heldBytes() + associatedBytes + keyStream.capacity();
  }

  @Override
  byte[] process(byte[] input) {
    hasData |= input.length > 0;
    byte[] output = new byte[input.length];
    for (int i = 0; i < input.length; i++) {
      while (!keyStream.hasRemaining()) {
        byte[] zeros = new byte[input.length - i + READ_AHEAD_BYTES];
        keyStream = ByteBuffer.wrap(requireNonNullElse(keyStreamSource.update(zeros), new byte[0]));
      }
      output[i] = (byte) (input[i] ^ keyStream.get());
    }
    tagSource.update(encrypts ? input : output);
    return output;
  }

  @Override
  byte[] processLast() throws GeneralSecurityException {
    byte[] last = tagSource.doFinal();
    byte[] fullTag = Arrays.copyOfRange(last, last.length - FULL_TAG_BYTES, last.length);
    if (encrypts) {
      tag = Arrays.copyOf(fullTag, requireNonNullElse(tagBytes, FULL_TAG_BYTES));
    } else if (tag == null || !MessageDigest.isEqual(tag, Arrays.copyOf(fullTag, tag.length))) {
      throw new NodeError(
          "ERR_CRYPTO_OPERATION_FAILED", "Unsupported state or unable to authenticate data");
    }
    return new byte[0];
  }

  @Override
  byte[] tag() {
    if (!encrypts || tag == null) {
      throw invalidState("getAuthTag");
    }
    return tag.clone();
  }

  @Override
  void expectTag(byte[] expected) {
    if (encrypts || tag != null || isFinished()) {
      throw invalidState("setAuthTag");
    }
    checkTagLength(expected.length);
    tag = expected;
  }
}
