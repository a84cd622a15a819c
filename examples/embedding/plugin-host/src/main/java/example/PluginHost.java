package example;

import dev.gyre.node.JavaScriptException;
import dev.gyre.node.NodeRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Shows a document to each plug-in in a folder. A plug-in may read its own folder and write to one
 * that is made for it, and has five seconds.
 */
public final class PluginHost {
  record Document(String title, String text) {}

  record Review(String summary, int score) {}

  /** What a plug-in exports. */
  interface Plugin {
    CompletableFuture<Review> review(Document document);
  }

  private PluginHost() {}

  public static void main(String[] args) throws IOException {
    Path plugins = Path.of(args.length > 0 ? args[0] : "plugins");
    Path output = Path.of(args.length > 1 ? args[1] : "target/output");
    Document document = new Document("Phases", "timers pending idle prepare poll check close");
    List<Path> folders;
    try (Stream<Path> entries = Files.list(plugins)) {
      folders = entries.filter(Files::isDirectory).sorted().toList();
    }
    for (Path folder : folders) {
      String name = folder.getFileName().toString();
      Path data = Files.createDirectories(output.resolve(name)).toAbsolutePath();
      Consumer<String> say = text -> System.out.println(name + ": " + text);
      say.accept(review(document, folder, data, say));
    }
  }

  private static String review(Document document, Path folder, Path data, Consumer<String> say) {
    NodeRuntime.Builder builder =
        NodeRuntime.builder()
            .root(folder)
            .allowWrite(data)
            .module("host", Map.of("dataFolder", data.toString(), "say", say))
            .callTimeout(Duration.ofSeconds(5));
    try (NodeRuntime node = builder.build()) {
      return node.module("./index.js").as(Plugin.class).review(document).join().toString();
    } catch (CompletionException e) {
      return e.getCause() instanceof JavaScriptException error
          ? "failed with " + error.name() + " " + error.code()
          : "failed: " + e.getCause().getMessage();
    }
  }
}
