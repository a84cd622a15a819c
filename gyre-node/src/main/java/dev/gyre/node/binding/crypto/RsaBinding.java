package dev.gyre.node.binding.crypto;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.spec.MGF1ParameterSpec;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;

/** Encrypting and decrypting with either half of an RSA key. */
public final class RsaBinding implements Binding {
  private static final int PKCS1_PADDING = 1;
  private static final int NO_PADDING = 3;
  private static final int OAEP_PADDING = 4;

  @Override
  public void define(Exports exports) {
    exports.function("transform", args -> Jobs.now(() -> transform(args)));
  }

  private static byte[] transform(Args args) throws GeneralSecurityException, IOException {
    AsymmetricKey key = args.handle(0, AsymmetricKey.class);
    if (key.type != KeyType.RSA) {
      throw new NodeError(
          "ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE",
          "error:03000096:digital envelope routines::operation not supported for this keytype");
    }
    boolean encrypts = args.bool(2);
    int padding = args.int32(3);
    String hash = DigestAlgorithm.named(args.string(4)).jdkName;
    var label = new PSource.PSpecified(Jobs.copy(args, 5));
    byte[] input = Jobs.copy(args, 6);
    if (encrypts && padding == NO_PADDING && input.length < key.modulusBytes()) {
      throw new NodeError(
          "ERR_OSSL_RSA_DATA_TOO_SMALL_FOR_KEY_SIZE",
          "error:0200007A:rsa routines::data too small for key size");
    }
    Cipher cipher = Cipher.getInstance("RSA/ECB/" + paddingName(padding));
    cipher.init(
        encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
        args.bool(1) ? key.privateKey() : key.publicKey(),
        padding == OAEP_PADDING
            ? new OAEPParameterSpec(hash, "MGF1", new MGF1ParameterSpec(hash), label)
            : null);
    try {
      return cipher.doFinal(input);
    } catch (BadPaddingException | IllegalBlockSizeException refused) {
      if (encrypts) {
        throw new NodeError(
            "ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE",
            "error:0200006E:rsa routines::data too large for key size");
      }
      throw padding == OAEP_PADDING
          ? new NodeError(
              "ERR_OSSL_RSA_OAEP_DECODING_ERROR",
              "error:02000079:rsa routines::oaep decoding error")
          : new NodeError(
              "ERR_OSSL_RSA_INVALID_PADDING", "error:0200008A:rsa routines::invalid padding");
    }
  }

  private static String paddingName(int padding) {
    return switch (padding) {
      case PKCS1_PADDING -> "PKCS1Padding";
      case NO_PADDING -> "NoPadding";
      case OAEP_PADDING -> "OAEPPadding";
      default -> throw unsupportedPadding();
    };
  }

  static NodeError unsupportedPadding() {
    return new NodeError(
        "ERR_OSSL_ILLEGAL_OR_UNSUPPORTED_PADDING_MODE", "Illegal or unsupported padding mode");
  }
}
