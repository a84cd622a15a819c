package dev.gyre.loop.spi;

import java.security.AlgorithmConstraints;
import java.security.AlgorithmParameters;
import java.security.CryptoPrimitive;
import java.security.Key;
import java.security.interfaces.DSAKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.EdECKey;
import java.security.interfaces.RSAKey;
import java.security.interfaces.XECKey;
import java.security.spec.InvalidParameterSpecException;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.interfaces.DHKey;
import org.jspecify.annotations.Nullable;

/**
 * The weakest keys and signatures that TLS may use, by OpenSSL's security levels.
 *
 * @param level from 0, which allows anything, to 5
 * @param smallestDhBits a further limit on Diffie-Hellman primes
 */
public record StrengthFloor(int level, int smallestDhBits) implements AlgorithmConstraints {
  /** Refuses SHA-1 signatures, and RSA and Diffie-Hellman keys under 2048 bits. */
  public static final StrengthFloor USUAL = new StrengthFloor(2, 0);

  private static final int[] SECURITY_BITS = {0, 80, 112, 128, 192, 256};

  /** A 2048-bit key now and then comes out a bit or two short. */
  private static final int[] MODULUS_BITS = {0, 1016, 2040, 3064, 7672, 15352};

  private static final Pattern DIGEST = Pattern.compile("(MD|SHA)(?:3-|512/)?-?(\\d+)(?:WITH.+)?");

  public int securityBits() {
    return SECURITY_BITS[level];
  }

  public boolean permitsDhPrime(int bits) {
    return bits >= Math.max(MODULUS_BITS[level], smallestDhBits);
  }

  public boolean permitsKey(Key key) {
    if (key instanceof RSAKey rsa) {
      return rsa.getModulus().bitLength() >= MODULUS_BITS[level];
    } else if (key instanceof DSAKey dsa) {
      return dsa.getParams() != null && dsa.getParams().getP().bitLength() >= MODULUS_BITS[level];
    } else if (key instanceof DHKey dh) {
      return permitsDhPrime(dh.getParams().getP().bitLength());
    } else if (key instanceof ECKey ec) {
      return ec.getParams().getOrder().bitLength() / 2 >= securityBits();
    } else if (key instanceof EdECKey edwards) {
      return permitsCurve(edwards.getParams());
    } else if (key instanceof XECKey xec && xec.getParams() instanceof NamedParameterSpec curve) {
      return permitsCurve(curve);
    }
    return true;
  }

  private boolean permitsCurve(NamedParameterSpec curve) {
    return (curve.getName().endsWith("448") ? 224 : 128) >= securityBits();
  }

  /** Takes the JDK's name of a signature algorithm, and the parameters that RSASSA-PSS has. */
  public boolean permitsSignature(String algorithm, @Nullable AlgorithmParameters parameters) {
    if (algorithm.equals("RSASSA-PSS") && parameters != null) {
      try {
        return permitsDigest(
            parameters.getParameterSpec(PSSParameterSpec.class).getDigestAlgorithm());
      } catch (InvalidParameterSpecException malformed) {
        return false;
      }
    }
    return !algorithm.contains("with") || permitsDigest(algorithm);
  }

  private boolean permitsDigest(String name) {
    Matcher digest = DIGEST.matcher(name.toUpperCase(Locale.ROOT));
    // MD5 and SHA-1 come out at next to nothing, which is what collisions have left of them.
    return !digest.matches() || Integer.parseInt(digest.group(2)) / 2 >= securityBits();
  }

  @Override
  public boolean permits(
      Set<CryptoPrimitive> primitives, String algorithm, @Nullable AlgorithmParameters parameters) {
    return permitsSignature(algorithm, parameters);
  }

  @Override
  public boolean permits(Set<CryptoPrimitive> primitives, Key key) {
    return permitsKey(key);
  }

  @Override
  public boolean permits(
      Set<CryptoPrimitive> primitives,
      String algorithm,
      Key key,
      @Nullable AlgorithmParameters parameters) {
    return permitsKey(key) && permitsSignature(algorithm, parameters);
  }
}
