package dev.gyre.node.binding.os;

import com.sun.management.OperatingSystemMXBean;
import dev.gyre.engine.Engine;
import dev.gyre.engine.Exports;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;

/** The facts behind {@code node:os}. Where there is no {@code /proc}, the JDK knows only some. */
public final class SystemBinding implements Binding {
  private static final int MILLIS_PER_TICK = 10;
  // Columns of /proc/stat: user, nice, system, idle and interrupts.
  private static final List<Integer> TIME_COLUMNS = List.of(1, 2, 3, 4, 6);
  private static final int NICE_COLUMN_AFTER_COMMAND = 16;

  private static final List<Object> UNKNOWN_CPU = List.of("unknown", 0, List.of(0, 0, 0, 0, 0));

  private final Policy policy;
  private final long roomBytes;

  public SystemBinding(NodeInstance node) {
    this.policy = node.policy();
    this.roomBytes = node.options().ofMainThread().limits().totalBytes();
  }

  @Override
  public void define(Exports exports) {
    harmless(exports, "availableParallelism", Runtime.getRuntime()::availableProcessors, 1);
    harmless(exports, "cpus", SystemBinding::cpus, List.of(UNKNOWN_CPU));
    harmless(
        exports, "freemem", () -> ProcFiles.exist() ? memory("MemAvailable") : free(), roomBytes);
    harmless(
        exports, "totalmem", () -> ProcFiles.exist() ? memory("MemTotal") : total(), roomBytes);
    fact(exports, "getPriority", args -> priority(args.int32(0)));
    fact(exports, "glibcVersion", args -> Glibc.version());
    harmless(exports, "homedir", () -> System.getProperty("user.home"), "/");
    fact(exports, "hostname", args -> hostname());
    harmless(exports, "loadavg", () -> numbers("/proc/loadavg", 3), List.of(0, 0, 0));
    fact(exports, "uptime", args -> numbers("/proc/uptime", 1).get(0));
    fact(exports, "networkInterfaces", args -> addresses());
    harmless(exports, "release", () -> System.getProperty("os.version"), "0.0.0");
    fact(exports, "version", args -> ProcFiles.firstLine("/proc/sys/kernel/version"));
    fact(exports, "userInfo", args -> user());
  }

  /** Packages ask for these as they load, so a script that may not know gets a neutral answer. */
  private void harmless(Exports exports, String name, Supplier<Object> find, Object neutral) {
    exports.function(
        name, args -> policy.allows(Policy.Permission.SYSTEM_INFO, name) ? find.get() : neutral);
  }

  private void fact(Exports exports, String name, NativeFunction find) {
    exports.function(
        name,
        args -> {
          policy.check(Policy.Permission.SYSTEM_INFO, name);
          return find.call(args);
        });
  }

  private static List<Double> numbers(String file, int count) {
    return ProcFiles.words(ProcFiles.firstLine(file)).stream()
        .limit(count)
        .map(Double::valueOf)
        .toList();
  }

  private static long memory(String field) {
    String kibibytes = ProcFiles.fields(ProcFiles.lines("/proc/meminfo"), field).get(0);
    return Long.parseLong(ProcFiles.words(kibibytes).get(0)) * 1024;
  }

  private static long free() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getFreeMemorySize();
  }

  private static long total() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  /** For each processor: its model, its megahertz and its times. */
  private static List<List<Object>> cpus() {
    if (!ProcFiles.exist()) {
      return Collections.nCopies(Runtime.getRuntime().availableProcessors(), UNKNOWN_CPU);
    }
    List<String> info = ProcFiles.lines("/proc/cpuinfo");
    List<String> models = ProcFiles.fields(info, "model name");
    List<String> speeds = ProcFiles.fields(info, "cpu MHz");
    List<List<Object>> cpus = new ArrayList<>();
    for (String line : ProcFiles.lines("/proc/stat")) {
      if (line.matches("cpu\\d+ .*")) {
        List<String> ticks = ProcFiles.words(line);
        int index = cpus.size();
        cpus.add(
            List.of(
                index < models.size() ? models.get(index) : "unknown",
                index < speeds.size() ? (int) Double.parseDouble(speeds.get(index)) : 0,
                TIME_COLUMNS.stream()
                    .map(column -> Long.parseLong(ticks.get(column)) * MILLIS_PER_TICK)
                    .toList()));
      }
    }
    return cpus;
  }

  /** The niceness, or null if there is no such process. */
  private static Object priority(int pid) {
    String directory = "/proc/" + (pid == 0 ? "self" : pid);
    if (ProcFiles.exist() && !Files.exists(Path.of(directory))) {
      return Engine.NULL;
    }
    String stat = ProcFiles.firstLine(directory + "/stat");
    List<String> columns = ProcFiles.words(stat.substring(stat.lastIndexOf(')') + 1));
    return Integer.valueOf(columns.get(NICE_COLUMN_AFTER_COMMAND));
  }

  private static String hostname() {
    try {
      // The JDK looks the name up as well, which can take seconds.
      return ProcFiles.exist()
          ? ProcFiles.firstLine("/proc/sys/kernel/hostname")
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      throw new NodeError("ERR_SYSTEM_ERROR", "A system error occurred: " + e.getMessage());
    }
  }

  /** The user's line of the password file. */
  private static List<String> user() {
    String name = System.getProperty("user.name");
    return ProcFiles.lines("/etc/passwd").stream()
        .map(line -> List.of(line.split(":", -1)))
        .filter(fields -> fields.get(0).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new NodeError(
                    "ERR_SYSTEM_ERROR",
                    "A system error occurred: /etc/passwd has no entry for this user"));
  }

  /** For each address: interface, bytes, prefix length, MAC, whether loopback, and scope. */
  private static List<List<Object>> addresses() {
    List<List<Object>> found = new ArrayList<>();
    try {
      for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
        if (!device.isUp()) {
          continue;
        }
        byte[] mac = device.getHardwareAddress();
        for (InterfaceAddress bound : device.getInterfaceAddresses()) {
          InetAddress address = bound.getAddress();
          boolean scoped = address instanceof Inet6Address && address.isLinkLocalAddress();
          found.add(
              List.of(
                  device.getName(),
                  address.getAddress(),
                  (int) bound.getNetworkPrefixLength(),
                  HexFormat.ofDelimiter(":").formatHex(mac == null ? new byte[6] : mac),
                  device.isLoopback(),
                  scoped ? device.getIndex() : 0));
        }
      }
    } catch (IOException e) {
      throw new NodeError("ERR_SYSTEM_ERROR", "A system error occurred: " + e.getMessage());
    }
    // The JDK lists them in the reverse of the system's order.
    Collections.reverse(found);
    return found;
  }
}
