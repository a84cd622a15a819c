package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LayerTest {
  @BeforeEach
  void needsV8() {
    assumeTrue(new V8Provider().obstacle() == null, "This build has no V8");
  }

  @Test
  void theLayerTakesV8AndNothingOfNodeOrLibuv() throws IOException, InterruptedException {
    for (String library : List.of("libgyre-v8.so", "libgyre-napi.so")) {
      assertThat(symbols(library, "-Cu"))
          .anyMatch(symbol -> symbol.startsWith("v8::Isolate::"))
          .noneMatch(symbol -> symbol.matches("(.*\\b)?(node::|uv_|napi_|node_).*"));
    }
  }

  @Test
  void allOfLibnodesNodeApiIsWrittenAnew() throws IOException, InterruptedException {
    List<String> ofNode =
        symbols("libnode.so.137", "--defined-only").stream()
            .filter(symbol -> symbol.matches("(napi|node_api)_.*"))
            .toList();

    assertThat(ofNode).hasSizeGreaterThan(150);
    assertThat(symbols("libgyre-napi.so", "--defined-only")).containsAll(ofNode);
  }

  private static List<String> symbols(String library, String option)
      throws IOException, InterruptedException {
    Process nm =
        new ProcessBuilder(
                "nm",
                "-D",
                option,
                "--format=just-symbols",
                Path.of(System.getProperty("gyre.v8.home"), library).toString())
            .start();
    List<String> symbols = nm.inputReader(UTF_8).lines().toList();
    assertThat(nm.waitFor()).isZero();
    return symbols;
  }
}
