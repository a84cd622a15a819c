package dev.gyre.node;

import static dev.gyre.node.Embedding.codeOf;
import static dev.gyre.node.Embedding.quiet;
import static dev.gyre.node.Embedding.resultOf;
import static dev.gyre.node.Embedding.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedModulesTest {
  private static final Map<String, String> FILES =
      Map.of(
          "main.js",
          "\uFEFFconst fs = require('fs');\r\nmodule.exports = async () => [require('dep'), require('./数 据.json').a,"
              + " await fs.promises.readFile(`${__dirname}/node_modules/../数 据.json`, 'utf8'),"
              + " fs.readdirSync('node_modules')].join(' ');",
          "数 据.json",
          "{\"a\":\"汉\"}",
          "waits.mjs",
          "import dep from 'dep'; export const value = await Promise.resolve(dep);",
          "worker.js",
          "require('worker_threads').parentPort.postMessage(require('dep'));",
          "node_modules/dep/package.json",
          "{\"main\": \"lib/x.js\"}",
          "node_modules/dep/lib/x.js",
          "module.exports = 'dep';",
          "node_modules/only-esm/package.json",
          "{\"exports\": {\"import\": \"./x.mjs\"}}",
          "node_modules/only-esm/x.mjs",
          "export default () => 'esm';");

  @TempDir Path scratch;

  private static Path fill(Path folder) throws IOException {
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return folder;
  }

  private Path jarWith(String folder) throws IOException {
    Path jar = scratch.resolve("a b.jar");
    try (FileSystem files = FileSystems.newFileSystem(jar, Map.of("create", true))) {
      Files.writeString(files.getPath("/secret.txt"), "secret");
      fill(files.getPath(folder));
    }
    return jar;
  }

  private static void assertLoadsEverything(NodeRuntime.Builder builder) {
    try (NodeRuntime node = builder.allowWorkers().build()) {
      assertThat(resultOf(node.module("./main.js").call("default", String.class)))
          .isEqualTo("dep 汉 {\"a\":\"汉\"} dep,only-esm");
      assertThat(resultOf(node.module("./waits.mjs").get("value", String.class))).isEqualTo("dep");
      assertThat(resultOf(node.module("only-esm").call("default", String.class))).isEqualTo("esm");
      assertThat(codeOf(node, "require('fs').readFileSync('absent')")).isEqualTo("ENOENT");
      assertThat(codeOf(node, "require('fs').writeFileSync('main.js', '')"))
          .isEqualTo("ERR_ACCESS_DENIED");
      assertThat(codeOf(node, "require('fs').readFileSync('../secret.txt')"))
          .isEqualTo("ERR_ACCESS_DENIED");
      assertThat(
              text(
                  node,
                  "new Promise((ok, no) => new (require('worker_threads').Worker)('./worker.js').on('message', ok).on('error', no))"))
          .isEqualTo("dep");
    }
  }

  @Test
  void fromAFolder() throws IOException {
    assertLoadsEverything(quiet().root(fill(scratch.resolve("我的 app"))));
  }

  @Test
  void fromAJar() throws IOException {
    assertLoadsEverything(quiet().root(jarWith("/")));
  }

  @Test
  void fromAFolderOfAnotherFileSystem() throws IOException {
    try (FileSystem files = FileSystems.newFileSystem(jarWith("/app"))) {
      assertLoadsEverything(quiet().root(files.getPath("/app")));
    }
  }

  @Test
  void fromTheClassPath() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (var loader = new URLClassLoader(new URL[] {jarWith("/我的 app").toUri().toURL()}, usual)) {
      thread.setContextClassLoader(loader);
      assertLoadsEverything(quiet().rootOnClassPath("我的 app"));
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void aWebJarIsAPackage() {
    try (NodeRuntime node = quiet().root(scratch).webJars("cjs-module-lexer").build()) {
      assertThat(text(node, "require('cjs-module-lexer').parse('exports.a = 1').exports[0]"))
          .isEqualTo("a");
      assertThat(codeOf(node, "require('tr46')")).isEqualTo("MODULE_NOT_FOUND");
    }
  }
}
