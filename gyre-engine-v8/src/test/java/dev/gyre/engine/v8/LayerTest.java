package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayerTest {
  @Test
  void theLayerTakesV8AndNothingOfNodeOrLibuv() throws IOException, InterruptedException {
    assumeTrue(new V8Provider().obstacle() == null, "This build has no V8");
    Process nm =
        new ProcessBuilder("nm", "-DCu", "--format=just-symbols", Home.library().toString())
            .start();
    List<String> imports = nm.inputReader(UTF_8).lines().toList();
    assertThat(nm.waitFor()).isZero();
    assertThat(imports)
        .anyMatch(symbol -> symbol.startsWith("v8::Isolate::"))
        .noneMatch(symbol -> symbol.matches("(.*\\b)?(node::|uv_|napi_|node_).*"));
  }
}
