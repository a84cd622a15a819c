package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Bytes;
import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.jspecify.annotations.Nullable;

/** A hash or an HMAC in progress. */
interface Digester {
  void update(ByteBuffer data);

  byte[] finish();

  /** A hash that can be forked. */
  interface Hash extends Digester {
    Hash copy(@Nullable Integer outputLength);
  }

  static Hash hash(DigestAlgorithm algorithm, @Nullable Integer outputLength)
      throws GeneralSecurityException {
    return algorithm.isExtendable()
        ? Shake.of(algorithm == DigestAlgorithm.SHAKE128 ? 128 : 256, outputLength)
        : Fixed.of(algorithm.newDigest(), outputLength);
  }

  static Digester hmac(DigestAlgorithm algorithm, byte[] key) throws GeneralSecurityException {
    if (!algorithm.isInJdk()) {
      return LightweightDigests.hmac(algorithm, key);
    }
    Mac mac = Mac.getInstance("Hmac" + algorithm.compactName());
    // The JDK refuses an empty key. HMAC pads its key with zeros, so one zero is the same key.
    mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, mac.getAlgorithm()));
    return new Hmac(mac);
  }

  /** A hash of one length. */
  record Fixed(MessageDigest digest) implements Hash {
    static Hash of(MessageDigest digest, @Nullable Integer outputLength) {
      if (outputLength != null && outputLength != digest.getDigestLength()) {
        throw new NodeError(
            "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH",
            digest.getAlgorithm() + " cannot give " + outputLength + " bytes");
      }
      return new Fixed(digest);
    }

    @Override
    public void update(ByteBuffer data) {
      digest.update(data);
    }

    @Override
    public byte[] finish() {
      return digest.digest();
    }

    @Override
    public Hash copy(@Nullable Integer outputLength) {
      try {
        return of((MessageDigest) digest.clone(), outputLength);
      } catch (CloneNotSupportedException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  /** A hash of any length. */
  record Shake(SHAKEDigest digest, int length) implements Hash {
    static Hash of(int strength, @Nullable Integer outputLength) {
      return new Shake(new SHAKEDigest(strength), 0).copy(outputLength);
    }

    @Override
    public void update(ByteBuffer data) {
      byte[] bytes = Bytes.readAll(data);
      digest.update(bytes, 0, bytes.length);
    }

    @Override
    public byte[] finish() {
      byte[] result = new byte[length];
      digest.doFinal(result, 0, length);
      return result;
    }

    @Override
    public Hash copy(@Nullable Integer outputLength) {
      int usual = digest.getDigestSize() / 2;
      return new Shake(new SHAKEDigest(digest), outputLength == null ? usual : outputLength);
    }
  }

  /** A keyed hash. */
  record Hmac(Mac mac) implements Digester {
    @Override
    public void update(ByteBuffer data) {
      mac.update(data);
    }

    @Override
    public byte[] finish() {
      return mac.doFinal();
    }
  }
}
