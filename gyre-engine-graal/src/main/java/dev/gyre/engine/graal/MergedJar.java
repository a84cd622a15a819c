package dev.gyre.engine.graal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/** GraalJS fails obscurely in a jar that was merged carelessly, so this names the cure first. */
final class MergedJar {
  private static final String LANGUAGES =
      "META-INF/services/com.oracle.truffle.api.provider.TruffleLanguageProvider";

  private MergedJar() {}

  static void check() {
    URL own = MergedJar.class.getResource("MergedJar.class");
    try {
      if (own != null && own.openConnection() instanceof JarURLConnection connection) {
        check(connection.getJarFile()); // The JDK shares it, so it is not closed here.
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void check(JarFile jar) throws IOException {
    ZipEntry languages = jar.getEntry(LANGUAGES);
    if (languages == null) {
      return;
    }
    String named = new String(jar.getInputStream(languages).readAllBytes(), UTF_8);
    if (!jar.isMultiRelease() || !named.contains(".js.") || !named.contains(".regex.")) {
      throw new IllegalStateException(
          jar.getName()
              + " has GraalJS merged into it. Such a jar needs \"Multi-Release: true\" in its manifest, and its"
              + " META-INF/services merged too, as by the ServicesResourceTransformer of Maven's shade plugin.");
    }
  }
}
