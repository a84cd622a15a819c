package dev.gyre.node.binding.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.DebugTarget;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Records {@code NODE_V8_COVERAGE} and {@code --cpu-prof}. The files go to the real disk even from
 * a simulation, since they are no part of what the program does.
 */
public final class RecordingBinding implements Binding {
  private static final String SUCCESS = "{\"id\":1,\"result\":";
  private static final String PROFILE = "{\"profile\":";

  /** In the names of files, which must differ even within a millisecond. */
  private static final AtomicLong LAST_MILLIS = new AtomicLong();

  private record Coverage(String folder, int thread, JsFunction sourceMaps) {}

  private record Profile(String folder, String name) {}

  private final NodeInstance node;
  private final DebugTarget.Session session;
  private String answer = "";
  private @Nullable Coverage coverage;
  private @Nullable Profile profile;

  public RecordingBinding(NodeInstance node) {
    this.node = node;
    session = node.engine().debugTarget().connect(this::hear);
    call("enable", "");
    node.beforeEnd(this::finish);
    node.endWorkersFirst();
  }

  @Override
  public void define(Exports exports) {
    exports.action("startCoverage", this::startCoverage);
    exports.action("takeCoverage", args -> takeCoverage());
    exports.action(
        "stopCoverage",
        args -> {
          if (coverage != null) {
            coverage = null;
            call("stopPreciseCoverage", "");
          }
        });
    exports.action("startProfile", this::startProfile);
    exports.action("finish", args -> finish());
  }

  private void startCoverage(Args args) {
    coverage = new Coverage(args.string(0), args.int32(1), args.function(2));
    call("startPreciseCoverage", "\"callCount\":true,\"detailed\":true");
  }

  private void takeCoverage() {
    Coverage wanted = coverage;
    String counts = wanted == null ? null : call("takePreciseCoverage", "");
    if (wanted != null && counts != null) {
      long millis =
          LAST_MILLIS.accumulateAndGet(System.currentTimeMillis(), RecordingBinding::after);
      String maps = wanted.sourceMaps().evaluate().stringOrNull(0);
      save(
          wanted.folder(),
          "coverage-"
              + ProcessHandle.current().pid()
              + "-"
              + millis
              + "-"
              + wanted.thread()
              + ".json",
          maps == null ? counts : "{\"source-map-cache\":" + maps + "," + counts.substring(1));
    }
  }

  private static long after(long last, long now) {
    return Math.max(last + 1, now);
  }

  /** Takes the folder, the thread's number, the file's name if it has one, and microseconds. */
  private void startProfile(Args args) {
    String folder = args.string(0);
    String name = args.isNullish(2) ? profileName(args.int32(1)) : args.string(2);
    call("setSamplingInterval", "\"interval\":" + args.int32(3));
    call("start", "");
    profile = new Profile(folder, name);
  }

  private void finish() {
    takeCoverage();
    Profile wanted = profile;
    profile = null;
    String result = wanted == null ? null : call("stop", "");
    if (wanted != null && result != null) {
      save(wanted.folder(), wanted.name(), inside(result, PROFILE));
    }
  }

  private static String profileName(int thread) {
    return "CPU.%1$tY%1$tm%1$td.%1$tH%1$tM%1$tS.%2$d.%3$d.001.cpuprofile"
        .formatted(
            LocalDateTime.now(ZoneId.systemDefault()), ProcessHandle.current().pid(), thread);
  }

  private void hear(String message) {
    if (message.startsWith("{\"id\"")) {
      answer = message;
    }
  }

  /** Gives the result, or says why there is none. */
  private @Nullable String call(String method, String parameters) {
    session.send(
        "{\"id\":1,\"method\":\"Profiler." + method + "\",\"params\":{" + parameters + "}}");
    String given = answer;
    answer = "";
    if (!given.startsWith(SUCCESS)) {
      complain("Profiler." + method + " failed: " + given);
      return null;
    }
    return inside(given, SUCCESS);
  }

  /** The value of an object's last member, given all the text before it. */
  private static String inside(String object, String start) {
    return object.substring(start.length(), object.length() - 1);
  }

  private void save(String folder, String name, String text) {
    try {
      Path file = Path.of(folder).resolve(name);
      node.policy().check(Permission.FILE_WRITE, file.toString());
      Files.createDirectories(file.getParent());
      Files.write(file, text.getBytes(UTF_8));
    } catch (IOException | InvalidPathException | NodeError failure) {
      complain(name + " could not be written in " + folder + ": " + failure);
    }
  }

  private void complain(String problem) {
    node.stdio().write(2, ByteBuffer.wrap(("gyre: " + problem + "\n").getBytes(UTF_8)));
  }
}
