package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As an application has Gyre: V8 from its jar, twice over, and none of what is optional. */
class BareClassPathTest {
  private static final String INDEX =
      "dev/gyre/engine/v8/linux-" + System.getProperty("os.arch") + "/files.sha256";

  @Test
  void twoClassLoadersShareOneV8AndLeaveNoFileBehind(@TempDir Path temporary) throws Exception {
    assumeTrue(getClass().getClassLoader().getResource(INDEX) != null);
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName())
            .redirectErrorStream(true)
            .start();

    String answer = "object Brotli needs com.aayushatharva.brotli4j:brotli4j on the class path.\n";
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(answer.repeat(3));
    assertThat(process.waitFor()).isZero();
    assertThat(temporary).isEmptyDirectory();
  }

  public static void main(String[] args) throws Exception {
    List<URL> bare = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(".*(brotli4j|zstd-jni|graalvm|gyre-engine-graal).*")) {
        bare.add(Path.of(entry).toUri().toURL());
      }
    }
    Runnable first = askerIn(bare);
    first.run();
    askerIn(bare).run();
    first.run();
  }

  private static Runnable askerIn(List<URL> path) throws Exception {
    ClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    return (Runnable) loader.loadClass(Asker.class.getName()).getConstructor().newInstance();
  }

  public static final class Asker implements Runnable {
    private final NodeRuntime node = NodeRuntime.builder().build();

    @Override
    public void run() {
      String code =
          "try { require('zlib').brotliCompressSync('') } catch (e) { `${typeof WebAssembly} ${e.message}` }";
      System.out.println(node.eval(code, String.class).join());
    }
  }
}
