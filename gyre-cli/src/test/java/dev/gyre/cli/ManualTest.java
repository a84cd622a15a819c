package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gyre.loop.Profile;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the manual to the product. Every Java example is compiled, and one that says what it prints
 * is run too.
 */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern PROMISED = Pattern.compile("// prints (.*)");

  @TempDir Path folder;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  private static List<String> blocks(Path page, String language) throws IOException {
    return BLOCK
        .matcher(Files.readString(page))
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  @TestFactory
  List<DynamicTest> javaExamples() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      for (String code : blocks(page, "java")) {
        String name = page.getFileName() + ": " + code.lines().findFirst().orElseThrow();
        tests.add(dynamicTest(name, () -> check(code)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private void check(String code) throws Exception {
    Path classes = compile(code);
    List<String> promised = PROMISED.matcher(code).results().map(line -> line.group(1)).toList();
    if (!promised.isEmpty()) {
      URL[] path = {classes.toUri().toURL()};
      try (var loader = new URLClassLoader(path, getClass().getClassLoader())) {
        var example = (Callable<?>) loader.loadClass("Example").getConstructor().newInstance();
        assertThat(String.join(", ", example.call().toString().lines().toList()))
            .isEqualTo(String.join(", ", promised));
      }
    }
  }

  /** What the examples take for granted. {@code System.out} is shadowed, to be read back. */
  private static String surrounded(String members, String statements) {
    return """
      import static java.nio.charset.StandardCharsets.UTF_8;
      import static org.junit.jupiter.api.Assertions.assertEquals;
      import dev.gyre.loop.*; import dev.gyre.loop.http.*; import dev.gyre.node.*; import dev.gyre.sim.*;
      import dev.gyre.engine.*; import dev.gyre.node.runtime.Binding; import dev.gyre.node.runtime.NodeInstance;
      import dev.gyre.trace.*; import dev.gyre.trace.diagnostics.*;
      import java.io.*; import java.net.*; import java.nio.*; import java.nio.file.*; import java.time.*;
      import java.util.*; import java.util.concurrent.*; import java.util.function.*;

      public class Example implements Callable<String> {
        static class Streams {
          final StringWriter printed = new StringWriter();
          final PrintWriter out = new PrintWriter(printed), err = out;
        }
        record Row() {} record Options() {} record Catalog() {}
        final Streams System = new Streams();
        final Path dir = Path.of(".");
        final List<String> fired = new ArrayList<>();
        EventLoop loop; NodeRuntime node; NodeRuntime.Builder builder; Executor executor;
        Options options; String source, sql, request; byte[] data;
        void serve(TcpSocket socket) {}
        void save(byte[] bytes) {}
        byte[] compress(byte[] bytes) { return bytes; }
        byte[] digest(String algorithm, ByteBuffer bytes) { return null; }
        Row query(String sql) { return null; }

        %s
        public String call() throws Exception {
          %s
          return System.printed.toString();
        }
      }
      """
        .formatted(members, statements);
  }

  private Path compile(String code) throws IOException {
    boolean isMember = code.startsWith("@") || code.startsWith("public ");
    Path classes = Files.createTempDirectory(folder, "example");
    Path source =
        Files.writeString(
            classes.resolve("Example.java"),
            surrounded(isMember ? code : "", isMember ? "" : code));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", source.toString());
    assertThat(exit).as(errors.toString(UTF_8)).isZero();
    return classes;
  }

  @Test
  void theTracedExamplePrintsWhatItsPageShows() throws IOException {
    Path page = ROOT.resolve("docs/tracing.md");
    Path program = Files.writeString(folder.resolve("puzzle.js"), blocks(page, "js").getFirst());

    Traced traced = Traced.run(program, Profile.NODE24, Trace.as(TraceFormat.TEXT));

    assertThat(linesWith("│", traced.trace()))
        .hasSize(4)
        .isEqualTo(linesWith("│", blocks(page, "").getFirst()));
  }

  @Test
  void theExploredExampleFailsAsItsPageShows() throws IOException {
    Path page = ROOT.resolve("docs/explore.md");
    Path program = Files.writeString(folder.resolve("app.js"), blocks(page, "js").getFirst());
    StringWriter out = new StringWriter();

    GyreCommand.execute(
        List.of("explore", "--max-runs=12", "--schedules=" + folder, program.toString()),
        new PrintWriter(out),
        new PrintWriter(out));

    assertThat(linesWith("When", out.toString()))
        .hasSize(1)
        .isEqualTo(linesWith("When", blocks(page, "").getFirst()));
  }

  private static List<String> linesWith(String start, String text) {
    return text.lines().map(String::strip).filter(line -> line.startsWith(start)).toList();
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    for (Path page : pages()) {
      for (var link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("%s in %s", link.group(), page).exists();
        if (link.group(2) != null) {
          assertThat(anchorsOf(target)).as("%s in %s", link.group(), page).contains(link.group(2));
        }
      }
    }
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }
}
