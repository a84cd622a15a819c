package dev.gyre.node.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Engine;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Intrinsics;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NativeFunction;
import dev.gyre.engine.NodeError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Loads the two halves of the built-in modules: shapes from resources, and bindings by name. */
public final class Builtins {
  private static final String SHAPES = "dev/gyre/node/lib/";
  private static final String LOADER = "internal/bootstrap";
  private static final String BINDINGS = "dev.gyre.node.binding.";
  private static final String INTRINSICS = "engine.";
  private static final List<String> PARAMETERS =
      List.of("exports", "require", "module", "process", "binding");

  /** A search or a pool starts thousands of programs, and each would unzip the same files. */
  private static final Map<String, String> SOURCES = new ConcurrentHashMap<>();

  private final NodeInstance node;
  private final UntimedWork untimed;

  Builtins(NodeInstance node) {
    this.node = node;
    this.untimed = new UntimedWork(node.control());
  }

  /** Sets up the globals, and returns the functions that {@link LifeCycle} calls. */
  Args bootstrap() {
    NativeFunction compileShape = args -> compileShape(args.string(0));
    NativeFunction createBinding = args -> createBinding(args.string(0));
    NativeFunction locate = args -> LifeCycle.toList(node.engine().locate(args.value(0)));
    return compile(LOADER, List.of("compileShape", "createBinding", "locate", "timers"))
        .evaluate(compileShape, createBinding, locate, untimed.forScripts())
        .array(0);
  }

  /** Whether the running script is in the middle of loading a built-in. */
  public static boolean isLoading(Engine engine) {
    return engine.probe().stack(1).stream()
        .anyMatch(at -> at.file().equals("node:" + LOADER) && at.function().equals("untimed"));
  }

  private JsFunction compileShape(String id) {
    return compile(id, PARAMETERS);
  }

  private JsFunction compile(String id, List<String> parameters) {
    String source = readResource(SHAPES + id + ".js");
    if (source == null) {
      throw new NodeError("ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: node:" + id);
    }
    return node.engine().compileFunction("node:" + id, source, parameters, /* strict= */ true);
  }

  /** The text of a resource on the class path, or null if there is none. */
  public static @Nullable String readResource(String path) {
    return SOURCES.computeIfAbsent(path, Builtins::read);
  }

  /** The module is asked first, since a class loader would search all of the JDK before it. */
  private static @Nullable InputStream open(String path) throws IOException {
    InputStream own = Builtins.class.getModule().getResourceAsStream(path);
    return own != null ? own : Builtins.class.getClassLoader().getResourceAsStream(path);
  }

  private static @Nullable String read(String path) {
    try (InputStream resource = open(path)) {
      return resource == null ? null : new String(resource.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Object createBinding(String name) {
    if (name.startsWith(INTRINSICS)) {
      return node.engine().intrinsics(intrinsics(name.substring(INTRINSICS.length())));
    }
    Exports exports = new Exports();
    try {
      Constructor<?> constructor = Class.forName(BINDINGS + name + "Binding").getConstructors()[0];
      Object binding =
          constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(node);
      ((Binding) binding).define(exports);
      untimed.exemptFirstCalls((Binding) binding, exports.members());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("There is no binding " + name, e);
    }
    return exports.members();
  }

  private static Intrinsics intrinsics(String name) {
    for (Intrinsics group : Intrinsics.values()) {
      if (group.name().replace("_", "").equalsIgnoreCase(name)) {
        return group;
      }
    }
    throw new IllegalStateException("There are no intrinsics " + name);
  }
}
