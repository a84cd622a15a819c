package dev.gyre.sim.internal.services;

import dev.gyre.loop.spi.ProcessBackend.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the user has let be real.
 *
 * @param hosts each a name or address, with or without a port, or the path of a Unix socket
 */
public record RealNames(List<String> hosts, List<String> commands) {
  public static final RealNames NONE = new RealNames(List.of(), List.of());

  private static final int HIGHEST_PORT = 65_535;
  private static final Pattern HOST =
      Pattern.compile(
          "([\\p{L}\\p{N}_.-]+|\\[[\\p{XDigit}.]*:[\\p{XDigit}:.]+])(?::([0-9]{1,5}))?");

  /** A shell's line that runs one program: its name, and words in which the shell finds no more. */
  private static final Pattern PLAIN_LINE =
      Pattern.compile(
          " *+(?:\"([^\"$`\\\\]++)\"|([\\p{L}\\p{N}_./+-]++))"
              + "(?: (?:[^;&|<>$`()\\\\\\n'\"]|'[^']*+'|\"[^\"$`\\\\]*+\")*+)?");

  /** Throws an {@link IllegalArgumentException} for what can name no host or command. */
  public RealNames {
    hosts = hosts.stream().map(RealNames::checkedHost).toList();
    commands = List.copyOf(commands);
    if (commands.stream().anyMatch(name -> name.isBlank() || name.contains("\0"))) {
      throw new IllegalArgumentException("--real-command needs the name or path of a program");
    }
  }

  private static String checkedHost(String host) {
    if (isSocket(host)) {
      return host.startsWith("@") ? host : absolute(host);
    }
    Matcher parts = HOST.matcher(host);
    if (!parts.matches() || (parts.group(2) != null && !isPort(parts.group(2)))) {
      throw new IllegalArgumentException(
          "--real-host takes HOST, HOST:PORT, [IPV6]:PORT or the path of a socket, not " + host);
    }
    return host.toLowerCase(Locale.ROOT);
  }

  private static boolean isPort(String digits) {
    int port = Integer.parseInt(digits);
    return port >= 1 && port <= HIGHEST_PORT;
  }

  private static boolean isSocket(String host) {
    return host.startsWith("@") || (host.contains("/") && !host.contains("://"));
  }

  static String absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize().toString();
  }

  public boolean isEmpty() {
    return hosts.isEmpty() && commands.isEmpty();
  }

  /** Whether the host is named, with whatever port. */
  boolean hasHost(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    return hosts.stream().anyMatch(named -> named.equals(name) || named.startsWith(name + ":"));
  }

  /** The names and addresses that are named with this port, or with none. */
  List<String> hostsWithPort(int port) {
    return hosts.stream()
        .map(HOST::matcher)
        .filter(Matcher::matches)
        .filter(parts -> parts.group(2) == null || Integer.parseInt(parts.group(2)) == port)
        .map(parts -> parts.group(1))
        .toList();
  }

  boolean hasCommand(Launch launch) {
    return hasProgram(launch.executable(), launch) || hasProgram(programOf(launch), launch);
  }

  private boolean hasProgram(String program, Launch launch) {
    String path = Path.of(launch.directory()).resolve(program).normalize().toString();
    return commands.stream()
        .anyMatch(
            named ->
                named.contains("/")
                    ? program.contains("/") && absolute(named).equals(path)
                    : named.equals(nameOf(program)));
  }

  /** The program that is really meant: {@code git}, for {@code sh -c "git status"}. */
  static String programOf(Launch launch) {
    List<String> words = launch.arguments();
    boolean isShellLine =
        nameOf(launch.executable()).matches("(ba|da|z)?sh")
            && words.size() == 3
            && words.get(1).equals("-c");
    Matcher line = PLAIN_LINE.matcher(isShellLine ? words.get(2) : "");
    if (!line.matches()) {
      return launch.executable();
    }
    return line.group(1) == null ? line.group(2) : line.group(1);
  }

  static String nameOf(String program) {
    return program.substring(program.lastIndexOf('/') + 1);
  }
}
