package dev.gyre.node.binding;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Immediate;
import org.jspecify.annotations.Nullable;

/** The loop's immediates, by number. A number is free again once it fires or is cancelled. */
final class ImmediateTable {
  private final EventLoop loop;
  private final JsFunction fire;
  private final IdTable<Entry> entries = new IdTable<>();

  private final class Entry implements Runnable {
    int id;
    @Nullable Immediate immediate;

    @Override
    public void run() {
      entries.remove(id);
      fire.call(id);
    }
  }

  ImmediateTable(EventLoop loop, JsFunction fire) {
    this.loop = loop;
    this.fire = fire;
  }

  Exports exports() {
    Exports exports = new Exports();
    exports.function("start", args -> start());
    exports.action(
        "cancel", args -> requireNonNull(entries.remove(args.int32(0)).immediate).cancel());
    exports.action("setReferenced", this::setReferenced);
    return exports;
  }

  private int start() {
    Entry entry = new Entry();
    entry.immediate = loop.setImmediate(entry);
    entry.id = entries.add(entry);
    return entry.id;
  }

  private void setReferenced(Args args) {
    Immediate immediate = requireNonNull(entries.get(args.int32(0)).immediate);
    if (args.bool(1)) {
      immediate.ref();
    } else {
      immediate.unref();
    }
  }
}
