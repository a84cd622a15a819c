package dev.gyre.node.binding.fs;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.FileEvent;
import dev.gyre.loop.FileWatcher;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileNames;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy;

/** Gives {@code fs.watch} its handles. */
public final class WatchBinding implements Binding {
  private final NodeInstance node;

  public WatchBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("start", this::start);
    exports.action(
        "setReferenced", args -> setReferenced(args.handle(0, FileWatcher.class), args.bool(1)));
    exports.action("close", args -> close(args.handle(0, FileWatcher.class)));
  }

  private FileWatcher start(Args args) {
    JsFunction report = args.listener(1);
    return node.listeners().tie(watch(args.string(0), report), report);
  }

  private void close(FileWatcher watcher) {
    watcher.close();
    node.listeners().release(watcher);
  }

  private FileWatcher watch(String given, JsFunction report) {
    String path = node.absolutePath(given);
    node.policy().check(Policy.Permission.FILE_READ, path);
    try {
      return FileWatcher.watch(
          node.loop(),
          path,
          event ->
              report.call(
                  event.kind() == FileEvent.Kind.RENAME ? "rename" : "change", event.name()));
    } catch (SystemException e) {
      throw new SystemException(e.code(), e.syscall(), FileNames.display(given), null);
    }
  }

  private static void setReferenced(FileWatcher watcher, boolean referenced) {
    if (referenced) {
      watcher.ref();
    } else {
      watcher.unref();
    }
  }
}
