package dev.gyre.node.binding.http;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.util.List;

/** Gives {@code http} its parser, and the loop's clock for the server's deadlines. */
public final class ParserBinding implements Binding {
  private static final double NANOS_PER_MILLI = 1e6;

  private final NodeInstance node;

  public ParserBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.value("methods", RequestLine.METHODS);
    exports.function(
        "create", args -> new MessageParser(args.bool(0), args.bool(1), args.int32(2)));
    exports.function("parse", ParserBinding::parse);
    exports.function("finish", args -> args.handle(0, MessageParser.class).finish());
    exports.function("nowMillis", args -> node.backend().nowNanos() / NANOS_PER_MILLI);
  }

  private static List<Object> parse(Args args) {
    return args.handle(0, MessageParser.class)
        .parse(args.bytes(1).slice().position(args.int32(2)), args.bool(3));
  }
}
