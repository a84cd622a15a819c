package dev.gyre.node.binding.process;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.ProcessBackend;
import dev.gyre.loop.spi.ProcessBackend.Identity;
import dev.gyre.loop.spi.ProcessStatusFile;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the process is and has used: its ids, mask, time and memory. */
public final class AttributesBinding implements Binding {
  /** Node's names for the kinds of handle. Any other goes by its own name. */
  private static final Map<String, String> HANDLE_NAMES =
      Map.of(
          "TcpServer", "TCPServerWrap",
          "TcpSocket", "TCPSocketWrap",
          "UdpSocket", "UDPWrap",
          "Pipe", "PipeWrap",
          "PipeServer", "PipeWrap",
          "Terminal", "TTYWrap",
          "ChildProcess", "ProcessWrap",
          "FileWatcher", "FSEventWrap",
          "AsyncHandle", "MessagePort");

  private final NodeInstance node;

  public AttributesBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("id", args -> reading("ids").id(Identity.valueOf(args.string(0))));
    exports.action(
        "setId", args -> changing("ids").setId(Identity.valueOf(args.string(0)), args.int64(1)));
    exports.function("groups", args -> reading("groups").groups());
    exports.action("setGroups", args -> changing("groups").setGroups(numbers(args.array(0))));
    exports.action(
        "initGroups", args -> changing("groups").initGroups(args.string(0), args.int64(1)));
    exports.function("findId", args -> findId(args.string(0), args.string(1)));
    exports.function("umask", args -> reading("umask").umask());
    exports.action("setUmask", args -> setUmask(args.int32(0)));
    exports.action(
        "setPriority", args -> changing("priority").setPriority(args.int32(0), args.int32(1)));
    exports.function("resourceUsage", args -> resourceUsage(args.bool(0)));
    exports.function("residentBytes", args -> residentBytes());
    exports.function("memoryLimit", args -> memoryLimit());
    exports.function("activeHandles", args -> activeHandles());
    exports.function(
        "flagNames",
        args ->
            NodeFlag.ALL.stream()
                .filter(NodeFlag::fitsEnvironment)
                .flatMap(flag -> flag.names().stream())
                .toList());
    exports.action("replaceProcess", this::replaceProcess);
  }

  private ProcessBackend reading(String fact) {
    node.policy().check(Permission.SYSTEM_INFO, fact);
    return node.backend().processes();
  }

  /** A simulated process has a mask of its own. */
  private void setUmask(int mask) {
    boolean isSimulated = node.options().simulatedThread() != null;
    (isSimulated ? node.backend().processes() : changing("umask")).setUmask(mask);
  }

  private ProcessBackend changing(String setting) {
    node.policy().check(Permission.PROCESS, setting);
    return node.backend().processes();
  }

  private void replaceProcess(Args args) {
    String executable = node.absolutePath(args.string(0));
    node.policy().check(Permission.CHILD_PROCESS, executable);
    changing(executable).replaceProcess(executable, args.strings(1), args.strings(2));
  }

  /** Programs time themselves with the first two fields, which tell nothing of the machine. */
  private List<Long> resourceUsage(boolean ofThread) {
    long[] usage = node.backend().processes().resourceUsage(ofThread);
    if (!node.policy().allows(Permission.SYSTEM_INFO, "resourceUsage")) {
      Arrays.fill(usage, 2, usage.length, 0);
    }
    return Arrays.stream(usage).boxed().toList();
  }

  private long residentBytes() {
    reading("memory");
    return Long.parseLong(ProcessStatusFile.field("VmRSS").get(0)) * 1024;
  }

  /** The control group's limit, or 0 if there is none. */
  private long memoryLimit() {
    reading("memory");
    return lines("/sys/fs/cgroup/memory.max").stream()
        .filter(line -> line.matches("\\d{1,18}"))
        .mapToLong(Long::parseLong)
        .sum();
  }

  private @Nullable Long findId(String kind, String name) {
    reading("ids");
    return lines(kind.equals("User") ? "/etc/passwd" : "/etc/group").stream()
        .map(line -> line.split(":", -1))
        .filter(fields -> fields.length > 2 && fields[0].equals(name))
        .map(fields -> Long.valueOf(fields[2]))
        .findFirst()
        .orElse(null);
  }

  private static List<String> lines(String file) {
    try {
      return Files.readAllLines(Path.of(file));
    } catch (IOException notOnThisSystem) {
      return List.of();
    }
  }

  private List<String> activeHandles() {
    return node.control().openHandles().stream()
        .filter(handle -> handle.hasRef() && (handle.isActive() || handle instanceof StreamHandle))
        .map(LoopControl::kindOf)
        .map(name -> HANDLE_NAMES.getOrDefault(name, name))
        .toList();
  }

  private static List<Long> numbers(Args array) {
    List<Long> numbers = new ArrayList<>();
    for (int i = 0; i < array.count(); i++) {
      numbers.add(array.int64(i));
    }
    return numbers;
  }
}
