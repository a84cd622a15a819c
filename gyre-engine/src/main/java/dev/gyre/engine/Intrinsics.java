package dev.gyre.engine;

/**
 * What the built-in modules need of the engine itself, since the language offers no way. They reach
 * a group as {@code binding('engine.Values')}. These are JavaScript functions, so an engine may
 * keep them on its own side of the border. Callers have checked the arguments.
 */
public enum Intrinsics {
  /**
   * The value that follows a chain of promises and callbacks.
   *
   * <ul>
   *   <li>{@code get()} and {@code set(value)}. It is undefined at first.
   * </ul>
   */
  ASYNC_CONTEXT,

  /**
   * What happens to promises.
   *
   * <ul>
   *   <li>{@code onRejection(listener)}: calls {@code listener(event, promise, value)} at once. The
   *       event is 0 for a rejection with no handler, 1 for its first handler, and 2 or 3 for a
   *       {@code reject} or {@code resolve} of a promise that was resolved already.
   *   <li>{@code onEvent(listener)}: calls {@code listener(event, promise, parent)}. The event is 0
   *       for made, 1 for resolved, 2 before a reaction and 3 after it. Null turns it off.
   * </ul>
   */
  PROMISES,

  /**
   * What a value is, found without running any of its code.
   *
   * <ul>
   *   <li>{@code brandOf(value)}: its internal class, such as "Map" or "Proxy", or else "Object".
   *   <li>{@code functionKind(value)}: "class", or "Function" after "Async" and "Generator".
   *   <li>{@code promiseState(promise)}: "pending", "fulfilled" or "rejected", and the result.
   *   <li>{@code proxyParts(proxy)}: the target and the handler, both null once revoked.
   *   <li>{@code preview(iterator)}: {@code pairs} and the {@code items} that a map's or set's
   *       iterator has yet to give.
   *   <li>{@code namedKeys(array)}: its own keys without its indices.
   *   <li>{@code defineLazy(target, keys, load, enumerable)}: properties that become data, {@code
   *       load(key)}, when first read.
   *   <li>{@code firstLineOfCall(callee)}: the program's text of the running call of that function.
   * </ul>
   */
  VALUES,

  /**
   * Scripts and further contexts. A context is opaque, and null is the main one.
   *
   * <ul>
   *   <li>{@code createContext(sandbox, allowsEval, allowsWasm, prepare, ownsMicrotasks)}: one
   *       whose globals are the live properties of {@code sandbox}, if that is given, in front of
   *       its own. {@code prepare(global)}, if given, first changes those. One that owns its
   *       microtasks runs them at the end of each {@code run}. An engine throws for a setting that
   *       it cannot keep.
   *   <li>{@code globalOf(context)}.
   *   <li>{@code compile(name, text, lineOffset, columnOffset, cache, mark)}: a script for any
   *       context. The last two are optional: an ArrayBuffer from {@code codeCache}, and a symbol
   *       that the engine may pass to the hook for {@code import()}.
   *   <li>{@code run(context, script)}: its last value.
   *   <li>{@code compileFunction(context, name, body, lineOffset, columnOffset, parameters, scopes,
   *       cache, mark)}: a function that sees the properties of {@code scopes} as variables.
   *   <li>{@code codeCache(code)}: the compiled form of a script or function, if the engine has
   *       one.
   *   <li>{@code isFromCache(code)}: whether its cache served, and {@code codeCacheVersion()}.
   *   <li>{@code saveCode()}, if the engine keeps a program's compiled code: does so at once.
   *   <li>{@code isUnfinished(error)}: whether more text could mend a syntax error.
   * </ul>
   */
  SCRIPTS,

  /**
   * ES module records. Finding and reading modules is left to the caller.
   *
   * <ul>
   *   <li>{@code setHooks(importDynamically, fillImportMeta)}, which take {@code (specifier,
   *       referrer, attributes, mark)} and {@code (meta, url)}.
   *   <li>{@code compile(url, text)} and {@code synthesize(url, names, evaluate)} make a record.
   *   <li>{@code setExport(record, name, value)}, for a synthetic one.
   *   <li>{@code requests(record)}: each specifier, its attributes and the names that it may take,
   *       with "*" for all.
   *   <li>{@code connect(record, index, dependency)} answers a request, and {@code link(record)}
   *       follows once all are answered.
   *   <li>{@code evaluate(record)} gives a promise, where {@code evaluateNow(record)} throws.
   *   <li>{@code hasTopLevelAwait(record)} and {@code namespace(record)}.
   *   <li>{@code status(record)}: "Unlinked", "Linked", "Evaluating" or "Evaluated".
   * </ul>
   *
   * <p>The caller keeps a record for as long as the module's code may run. An engine that can put
   * modules in further contexts takes the context as a second argument of {@code link} and {@code
   * evaluate}, and also has these:
   *
   * <ul>
   *   <li>{@code compileIn(context, url, text, lineOffset, columnOffset, cache, mark)}. The
   *       module's code keeps the mark alive, and {@code fillImportMeta} is given it too. An {@code
   *       import()} that no script made has the context's global object for a mark.
   *   <li>{@code codeCache(record)} and {@code isFromCache(record)}, as for scripts.
   *   <li>{@code isGraphAsync(record)}, once it is linked.
   *   <li>{@code failure(record)}: an object with the {@code error} that it threw, if it did.
   * </ul>
   */
  MODULES,

  /**
   * Short cuts between strings and bytes, for an engine whose strings are costly to pass to Java.
   * Another gives undefined. A lone surrogate, or a byte that is not UTF-8, becomes U+FFFD.
   *
   * <ul>
   *   <li>{@code utf8Length(text)}.
   *   <li>{@code writeUtf8(text, target, offset, room)}: whole characters, and how many bytes.
   *   <li>{@code readUtf8(source, start, length)} and {@code readLatin1}, likewise.
   * </ul>
   */
  TEXT,

  /**
   * The memory of buffers, and of the heap.
   *
   * <ul>
   *   <li>{@code detach(buffer)} and {@code share(sharedBuffer)} give a handle, for any world of
   *       the same engine.
   *   <li>{@code adopt(handle)}: a buffer on that memory, or undefined for any other handle.
   *   <li>{@code heapStatistics()}: the figures of {@code v8.getHeapStatistics} that it has.
   *   <li>{@code heapSpaces()}: those of {@code v8.getHeapSpaceStatistics}, if the heap is its own.
   *   <li>{@code codeStatistics()}: those of {@code v8.getHeapCodeStatistics}, likewise.
   *   <li>{@code bufferBytes()}: what the buffers that this world made take outside the heap.
   *   <li>{@code packWasm(value)}: an array of buffers for a WebAssembly module or shared memory,
   *       or else undefined. An engine that has those has {@code unpackWasm(buffers)}, to make it
   *       anew.
   * </ul>
   */
  MEMORY,

  /**
   * What the language takes from the machine.
   *
   * <ul>
   *   <li>{@code setTimeZone(tz)}: as the variable {@code TZ} would; undefined for the system's.
   *   <li>{@code ensureStack()}: overflows now unless there is room to load a built-in. An engine
   *       that keeps a reserve for built-ins has none.
   *   <li>{@code traceThrows()}, if the engine can: from then on {@code takeThrowTrace(value)}
   *       gives, once, the function, file, line and column of each frame that threw an uncaught
   *       value.
   *   <li>{@code inspectorConsole}, with {@link Feature#INSPECTOR}: a console that only the
   *       inspector's clients hear.
   *   <li>{@code version}: for {@code process.versions.v8}.
   * </ul>
   */
  SYSTEM
}
