package dev.gyre.engine.graal;

import com.oracle.truffle.api.Truffle;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;

/**
 * From Java 24 on, starting GraalJS makes the JDK print two warnings to standard error, which a
 * library cannot answer with the JVM's flags. This spares an application that has not set them.
 */
final class JdkWarnings {
  private static final int FIRST_JAVA_THAT_WARNS = 24;

  /** Nothing can be unpacked there, so Truffle goes on without its native library. */
  private static final Map<String, String> WITHOUT_LIBRARY =
      Map.of(
          "polyglot.engine.userResourceCache", "/dev/null",
          "polyglotimpl.AttachLibraryFailureAction", "ignore");

  private JdkWarnings() {}

  /** Has an effect only before the process's first engine is opened. */
  static void prevent() {
    if (Runtime.version().feature() < FIRST_JAVA_THAT_WARNS
        || Boolean.getBoolean("gyre.jdkWarnings")) {
      return;
    }
    try {
      // Truffle cannot do without Unsafe. The JDK warns of that once, and keeps a note of it.
      Field warned = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
      warned.setAccessible(true);
      warned.setBoolean(null, true);
      Object mayLoad =
          Module.class.getMethod("isNativeAccessEnabled").invoke(Truffle.class.getModule());
      if (mayLoad.equals(false) && !mayHaveJit()) {
        startWithoutLibrary();
      }
    } catch (ReflectiveOperationException laterJdk) {
      // Its warnings are left to appear.
    }
  }

  /** Only the JIT needs the library, and it is worth more than silence. */
  private static boolean mayHaveJit() {
    return ModuleLayer.boot().findModule("jdk.internal.vm.ci").isPresent();
  }

  private static void startWithoutLibrary() {
    Map<String, String> added = new HashMap<>(WITHOUT_LIBRARY);
    added.keySet().removeIf(name -> System.getProperty(name) != null);
    added.forEach(System::setProperty);
    try {
      GraalInternals.loadNativeLibrary();
    } finally {
      added.keySet().forEach(System::clearProperty);
    }
  }
}
