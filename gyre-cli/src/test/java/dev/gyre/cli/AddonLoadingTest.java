package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddonLoadingTest {
  @TempDir static Path folder;
  private static SampleAddon addon;

  @BeforeAll
  static void compile() throws IOException, InterruptedException {
    addon = SampleAddon.compile(folder.resolve("sample.node"));
  }

  /** The flags are RTLD_LAZY, and RTLD_NOW with RTLD_DEEPBIND. */
  @ParameterizedTest
  @CsvSource({"lazy, 1", "now, 10"})
  void howeverANameIsFoundItIsNeverLibnodes(String binding, int flags) throws Exception {
    SampleAddon linked = SampleAddon.compile(folder.resolve(binding + " a.node"), "-z", binding);

    String printed =
        linked.run(
            "process.dlopen(module, file, %d); console.log(...exports.origins())".formatted(flags));

    assertThat(printed).isEqualTo("libgyre-napi.so libgyre-napi.so libgyre-napi.so none none\n");
  }

  /** Each calls what it imports as soon as it is loaded. */
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "-DIMPORTED=uv_run, it needs libuv (uv_run)",
        "-DIMPORTED=_ZN2v87Isolate10GetCurrentEv, it needs V8's C++ API",
        "-DIMPORTED=node_module_register, it needs Node's C++ API",
        "-DNO_ENTRY_POINT, it has no Node-API entry point",
        "-DNAPI_VERSION=11, it needs Node-API version 11"
      })
  void whatIsNotNodeApiIsRefused(String option, String cause, @TempDir Path own) throws Exception {
    assertRefused(SampleAddon.compile(own.resolve("other.node"), option), cause);
  }

  @Test
  void anAddonThatIsLinkedToLibnodeIsRefused() throws Exception {
    String libnode = System.getProperty("gyre.v8.home") + "/libnode.so.137";

    assertRefused(
        SampleAddon.compile(folder.resolve("linked.node"), "-Wl,--no-as-needed", libnode),
        "it is linked to libnode.so.137");
  }

  @Test
  void aDamagedFileIsNamedWithItsFault() throws IOException {
    byte[] whole = Files.readAllBytes(addon.file());
    byte[] foreign = whole.clone();
    foreign[18] = 40;

    assertRefused(saved(foreign), "it is built for arm");
    assertRefused(saved(new byte[0]), "it is not an ELF library");
    assertRefused(saved(new byte[] {'M', 'Z', 0, 0, 0}), "it is not an ELF library");
    for (int length : new int[] {20, 100, 5000, whole.length - 1}) {
      assertRefused(saved(Arrays.copyOf(whole, length)), "it is truncated");
    }
  }

  @Test
  void flagsRefuseAndAllowLoading() throws IOException {
    String refused = "ERR_DLOPEN_DISABLED Cannot load the add-on " + addon.file();

    assertThat(addon.refusal("--no-addons")).startsWith(refused);
    assertThat(addon.refusal("--permission", "--allow-fs-read=*")).startsWith(refused);
    assertThat(addon.refusal("--permission", "--allow-fs-read=*", "--allow-addons")).isEmpty();
    assertThat(
            addon.run(
                "try { process.dlopen(module, file) } catch (e) { console.log(e.permission) }",
                "--permission",
                "--allow-addons"))
        .isEqualTo("FileSystemRead\n");
  }

  @Test
  void aWorkerCannotShakeOffNoAddons() throws IOException {
    String printed =
        addon.run(
            """
            const { Worker, isMainThread } = require('worker_threads');
            if (isMainThread) new Worker(__filename, { execArgv: [] }).on('error', (e) => console.log(e.code));
            else load();
            """,
            "--no-addons");

    assertThat(printed).isEqualTo("ERR_DLOPEN_DISABLED\n");
  }

  @Test
  void anEmbeddedRuntimeRefusesUnlessTold() {
    String code = "require('./sample.node').twice(4)";
    try (NodeRuntime plain = NodeRuntime.builder().root(folder).build();
        NodeRuntime allowed = NodeRuntime.builder().root(folder).allowAddons().build()) {
      assertThatThrownBy(() -> plain.eval(code, Integer.class).join())
          .hasMessageContaining("loading add-ons is not allowed");
      assertThat(allowed.eval(code, Integer.class).join()).isEqualTo(8);
    }
  }

  @Test
  void anotherEngineNamesTheOneToUse() throws IOException {
    assertThat(addon.runOn("graal", "load()")).contains(addon.file().toString(), "--engine v8");
  }

  private static SampleAddon saved(byte[] bytes) throws IOException {
    return new SampleAddon(Files.write(folder.toRealPath().resolve("damaged.node"), bytes));
  }

  private static void assertRefused(SampleAddon bad, String cause) throws IOException {
    assertThat(bad.refusal())
        .startsWith("ERR_DLOPEN_FAILED Cannot load the add-on " + bad.file() + ": " + cause);
  }
}
