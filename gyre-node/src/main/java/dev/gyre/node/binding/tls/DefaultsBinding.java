package dev.gyre.node.binding.tls;

import dev.gyre.engine.Exports;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.NodeOptions;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What whoever started the program said about TLS. A script cannot change that, even for a worker,
 * so the files that it names are read without asking the policy.
 */
public final class DefaultsBinding implements Binding {
  private final NodeOptions start;

  public DefaultsBinding(NodeInstance node) {
    this.start = node.options().ofMainThread();
  }

  @Override
  public void define(Exports exports) {
    exports.value("execArgv", start.flags());
    exports.function("variable", args -> start.environment().get(args.string(0)));
    exports.function("bundledCertificates", args -> BundledRoots.certificates());
    exports.function("extraCertificates", args -> extraCertificates());
    exports.function("systemCertificates", args -> systemCertificates(args.bool(0)));
  }

  private List<X509Certificate> extraCertificates() {
    String file = variable("NODE_EXTRA_CA_CERTS", "");
    try {
      return file.isEmpty() ? List.of() : read(resolve(file));
    } catch (IOException unreadable) {
      throw new NodeError("ERR_CRYPTO_OPERATION_FAILED", "the file cannot be read");
    }
  }

  /** In a folder, OpenSSL finds only the files that are named by a hash. */
  private List<X509Certificate> systemCertificates(boolean onlyHashed) {
    List<Path> files = new ArrayList<>();
    files.add(resolve(variable("SSL_CERT_FILE", "/etc/ssl/cert.pem")));
    for (String folder : variable("SSL_CERT_DIR", "/etc/ssl/certs").split(File.pathSeparator, -1)) {
      if (!folder.isEmpty()) {
        files.addAll(filesIn(resolve(folder), onlyHashed ? "\\p{XDigit}{8}\\.\\d+" : ".*"));
      }
    }
    return files.stream().flatMap(DefaultsBinding::readIfPossible).distinct().toList();
  }

  private static List<Path> filesIn(Path folder, String pattern) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).sorted().toList();
    } catch (IOException absent) {
      return List.of();
    }
  }

  private static Stream<X509Certificate> readIfPossible(Path file) {
    try {
      return read(file).stream();
    } catch (IOException | NodeError unusable) {
      return Stream.empty();
    }
  }

  private static List<X509Certificate> read(Path file) throws IOException {
    return Pem.certificates(ByteBuffer.wrap(Files.readAllBytes(file)));
  }

  private Path resolve(String name) {
    return Path.of(start.workingDirectory()).resolve(name);
  }

  private String variable(String name, String otherwise) {
    return start.environment().getOrDefault(name, otherwise);
  }
}
