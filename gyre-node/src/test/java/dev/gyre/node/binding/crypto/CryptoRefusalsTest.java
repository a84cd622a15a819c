package dev.gyre.node.binding.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.Programs;
import org.junit.jupiter.api.Test;

class CryptoRefusalsTest {
  @Test
  void refusesWhatItCannotHonourOrNodeLetsPass() {
    var outcome =
        Programs.run(
            """
            const crypto = require('crypto');
            const attempt = (label, action) => {
              try { action(); console.log(label, 'accepted'); }
              catch (error) { console.log(label, error.code); }
            };
            const wrapping = ['aes128-wrap', Buffer.alloc(16), Buffer.alloc(8)];
            const [one, other] = [0, 1].map(() => crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' })
              .privateKey.export({ type: 'sec1', format: 'der' }));
            const mixed = Buffer.concat([one.subarray(0, -64), other.subarray(-64)]);
            attempt('point', () => crypto.createPrivateKey({ key: mixed, type: 'sec1', format: 'der' }));
            attempt('wrap', () => crypto.createCipheriv(...wrapping).update(''));
            attempt('unwrap', () => crypto.createDecipheriv(...wrapping).update(''));
            attempt('hash', () => crypto.generateKeyPairSync('rsa-pss', { modulusLength: 512, hash: 'sha256' }));
            const key = crypto.generateKeyPairSync('rsa', { modulusLength: 512 }).privateKey;
            const sealed = crypto.publicEncrypt({ key, padding: 1 }, 'text');
            for (const padding of [1, 1.5]) attempt('PKCS 1', () => crypto.privateDecrypt({ key, padding }, sealed));
            attempt('PSS', () => crypto.sign('md5', sealed, { key, padding: 6 }));
            attempt('fips', () => { crypto.fips = true; });
            """);

    assertThat(outcome.stdout().lines())
        .containsExactly(
            "point ERR_OSSL_UNSUPPORTED",
            "wrap ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH",
            "unwrap ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH",
            "hash ERR_NOT_SUPPORTED",
            "PKCS 1 ERR_INVALID_ARG_VALUE",
            "PKCS 1 ERR_INVALID_ARG_VALUE",
            "PSS ERR_CRYPTO_UNSUPPORTED_OPERATION",
            "fips ERR_NOT_SUPPORTED");
  }
}
