package dev.gyre.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.TlsOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A self-signed certificate for localhost and *.gyre.test, made by keytool.
 *
 * @param owner has the key, and trusts the certificate
 * @param trusting only trusts the certificate
 * @param context what {@code owner} was made of
 * @param pem the key and the certificate, for openssl
 */
record TestIdentity(TlsOptions owner, TlsOptions trusting, SSLContext context, Path pem) {
  private static final String PASSWORD = "password";

  /** The certificate lasts for two days from {@code start}, in keytool's notation. */
  static TestIdentity make(Path folder, String name, String start) throws Exception {
    return make(folder, name, start, "-keyalg", "EC");
  }

  static TestIdentity make(Path folder, String name, String start, String... keyOptions)
      throws Exception {
    Path archive = folder.resolve(name + ".p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", name, "-dname", "CN=" + name));
    command.addAll(List.of(keyOptions));
    command.addAll(
        List.of(
            "-ext", "san=dns:localhost,dns:*.gyre.test", "-startdate", start, "-validity", "2"));
    command.addAll(List.of("-keystore", archive.toString(), "-storepass", PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();

    KeyStore store = KeyStore.getInstance(archive.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext owner = SSLContext.getInstance("TLS");
    owner.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    SSLContext trusting = SSLContext.getInstance("TLS");
    trusting.init(null, trust.getTrustManagers(), null);
    String pem =
        block("PRIVATE KEY", store.getKey(name, PASSWORD.toCharArray()).getEncoded())
            + block("CERTIFICATE", store.getCertificate(name).getEncoded());
    return new TestIdentity(
        TlsOptions.of(owner),
        TlsOptions.of(trusting),
        owner,
        Files.writeString(folder.resolve(name + ".pem"), pem));
  }

  private static String block(String label, byte[] der) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(der), label);
  }
}
