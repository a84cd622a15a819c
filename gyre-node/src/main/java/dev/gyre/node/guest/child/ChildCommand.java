package dev.gyre.node.guest.child;

import dev.gyre.node.guest.Plan;
import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Starts a JVM like this one, with the same libraries and none of its secrets. */
final class ChildCommand {
  /** For the JVM's own needs, beside the script's. */
  private static final long OWN_HEAP_BYTES = 192L << 20;

  private static final int FIRST_JAVA_WITH_UNSAFE_OPTION = 23;
  private static final List<String> PROPERTIES =
      List.of("gyre.engine", "gyre.v8.home", "java.io.tmpdir", "user.timezone");
  private static final Set<String> VARIABLES = Set.of("LANG", "LC_ALL", "LC_CTYPE", "TZ");

  private ChildCommand() {}

  static Process start(Plan plan) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xmx" + ((3 * plan.memoryBytes() + OWN_HEAP_BYTES) >> 20) + "m");
    // Standard output carries the messages.
    command.addAll(List.of("-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData"));
    command.addAll(List.of("-Xms32m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"));
    command.add("--enable-native-access=ALL-UNNAMED");
    if (Runtime.version().feature() >= FIRST_JAVA_WITH_UNSAFE_OPTION) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    for (String name : PROPERTIES) {
      String value = System.getProperty(name);
      if (value != null) {
        command.add("-D" + name + "=" + value);
      }
    }
    command.addAll(
        List.of("-cp", String.join(File.pathSeparator, classPath()), ChildMain.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().retainAll(VARIABLES);
    return builder.start();
  }

  private static Set<String> classPath() throws IOException {
    Set<String> entries = new LinkedHashSet<>();
    for (ClassLoader loader = ChildCommand.class.getClassLoader();
        loader != null;
        loader = loader.getParent()) {
      if (loader instanceof URLClassLoader known) {
        for (URL url : known.getURLs()) {
          entries.add(Copies.onDisk(pathOf(url)).toString());
        }
      }
    }
    entries.add(System.getProperty("java.class.path", ""));
    for (String modules : System.getProperty("jdk.module.path", "").split(File.pathSeparator, -1)) {
      if (!modules.isEmpty()) {
        entries.addAll(List.of(modules, modules + "/*"));
      }
    }
    entries.remove(""); // It would mean the working directory.
    return entries;
  }

  private static Path pathOf(URL url) throws IOException {
    try {
      return Path.of(
          (url.openConnection() instanceof JarURLConnection jar ? jar.getJarFileURL() : url)
              .toURI());
    } catch (URISyntaxException | RuntimeException e) {
      throw new IOException("A child process cannot be given " + url + " of the class path", e);
    }
  }
}
