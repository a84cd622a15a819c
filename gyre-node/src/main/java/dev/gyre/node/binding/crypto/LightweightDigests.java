package dev.gyre.node.binding.crypto;

import java.nio.ByteBuffer;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.crypto.digests.Blake2sDigest;
import org.bouncycastle.crypto.digests.RIPEMD160Digest;
import org.bouncycastle.crypto.digests.SM3Digest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.jcajce.provider.util.DigestFactory;

/** The hashes as Bouncy Castle's key derivations take them, and HMAC over those the JDK lacks. */
final class LightweightDigests {
  private LightweightDigests() {}

  static Digest of(DigestAlgorithm algorithm) {
    return switch (algorithm) {
      case RIPEMD160 -> new RIPEMD160Digest();
      case BLAKE2B512 -> new Blake2bDigest();
      case BLAKE2S256 -> new Blake2sDigest();
      case SM3 -> new SM3Digest();
      default -> DigestFactory.getDigest(algorithm.jdkName.replaceFirst("/(\\d+)", "($1)"));
    };
  }

  static Digester hmac(DigestAlgorithm algorithm, byte[] key) {
    HMac mac = new HMac(of(algorithm));
    mac.init(new KeyParameter(key));
    return new Digester() {
      @Override
      public void update(ByteBuffer data) {
        byte[] bytes = new byte[data.remaining()];
        data.get(bytes);
        mac.update(bytes, 0, bytes.length);
      }

      @Override
      public byte[] finish() {
        byte[] result = new byte[mac.getMacSize()];
        mac.doFinal(result, 0);
        return result;
      }
    };
  }
}
