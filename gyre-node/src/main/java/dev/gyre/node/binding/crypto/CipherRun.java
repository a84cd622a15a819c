package dev.gyre.node.binding.crypto;

import dev.gyre.engine.NodeError;
import dev.gyre.engine.Weighty;
import java.security.GeneralSecurityException;

/** One encryption or decryption in progress. */
abstract class CipherRun implements Weighty {
  private static final int KEY_SCHEDULES_BYTES = 2 << 10;

  private boolean finished;

  static CipherRun unauthenticated(CipherSpec spec, boolean encrypts, byte[] key, byte[] iv) {
    return switch (spec.mode()) {
      case "cfb", "ofb" -> new FeedbackCipherRun(spec, encrypts, key, iv);
      case "stream" -> new ChaChaRun(key, iv);
      default -> new PlainCipherRun(spec, encrypts, key, iv);
    };
  }

  abstract byte[] process(byte[] input) throws GeneralSecurityException;

  abstract byte[] processLast() throws GeneralSecurityException;

  final byte[] update(byte[] input) throws GeneralSecurityException {
    if (finished) {
      throw new NodeError("ERR_CRYPTO_INVALID_STATE", "Trying to add data in unsupported state");
    }
    return process(input);
  }

  final byte[] finish() throws GeneralSecurityException {
    if (finished) {
      throw new NodeError("ERR_CRYPTO_INVALID_STATE", "Invalid state");
    }
    finished = true;
    return processLast();
  }

  final boolean isFinished() {
    return finished;
  }

  @Override
  public long heldBytes() {
    return KEY_SCHEDULES_BYTES;
  }

  /** Only block modes pad. */
  void setPadding(boolean padded) {}

  void addAssociatedData(byte[] data) {
    throw invalidState("setAAD");
  }

  byte[] tag() {
    throw invalidState("getAuthTag");
  }

  void expectTag(byte[] tag) {
    throw invalidState("setAuthTag");
  }

  static NodeError badDecrypt() {
    return new NodeError("ERR_OSSL_BAD_DECRYPT", "error:1C800064:Provider routines::bad decrypt");
  }

  static NodeError invalidState(String operation) {
    return new NodeError("ERR_CRYPTO_INVALID_STATE", "Invalid state for operation " + operation);
  }
}
