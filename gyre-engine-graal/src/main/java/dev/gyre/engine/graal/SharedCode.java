package dev.gyre.engine.graal;

import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The code that all programs on one {@link JSContext} use. It refers to none of them. */
final class SharedCode {
  private static final int MOST_FILES = 10_000;

  private record Parsed(String text, Object code) {}

  /** The body of every function that calls Java. */
  final JSFunctionData nativeCall;

  final SortMethod.Code sortMethods;

  private final boolean keepsParsed;
  private final Map<String, SoftReference<Parsed>> latestByName =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, SoftReference<Parsed>> eldest) {
          return size() > MOST_FILES;
        }
      };

  private SharedCode(JSContext context, boolean keepsParsed) {
    this.keepsParsed = keepsParsed;
    nativeCall =
        JSFunctionData.createCallOnly(
            context, new NativeCall(context).getCallTarget(), 0, Strings.EMPTY_STRING);
    sortMethods = new SortMethod.Code(context);
    GraalInternals.replaceEvaluator(context, new DateReadingEvaluator(context.getEvaluator()));
  }

  static synchronized SharedCode of(JSContext context, boolean keepsParsed) {
    if (context.getEmbedderData() instanceof SharedCode code) {
      return code;
    }
    SharedCode code = new SharedCode(context, keepsParsed);
    context.setEmbedderData(code);
    return code;
  }

  /** What {@code parser} makes of the text, unless this name last had the same text. */
  <T> T parsed(String name, String text, Class<T> type, Supplier<T> parser) {
    if (!keepsParsed) {
      return parser.get();
    }
    synchronized (latestByName) {
      SoftReference<Parsed> kept = latestByName.get(name);
      Parsed latest = kept == null ? null : kept.get();
      if (latest != null && latest.text().equals(text)) {
        return type.cast(latest.code());
      }
    }
    T code = parser.get();
    synchronized (latestByName) {
      latestByName.put(name, new SoftReference<>(new Parsed(text, code)));
    }
    return code;
  }
}
