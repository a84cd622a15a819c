package dev.gyre.node.binding.http;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.loop.http.parser.MessageParser;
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
    exports.value("methods", MessageParser.METHODS);
    exports.function("create", ParserBinding::create);
    exports.function("parse", ParserBinding::parse);
    exports.function("finish", args -> args.handle(0, ParserEvents.class).finish());
    exports.function("nowMillis", args -> node.backend().nowNanos() / NANOS_PER_MILLI);
  }

  private static ParserEvents create(Args args) {
    boolean ofRequests = args.bool(0);
    return new ParserEvents(new MessageParser(ofRequests, args.bool(1), args.int32(2)), ofRequests);
  }

  private static List<Object> parse(Args args) {
    return args.handle(0, ParserEvents.class)
        .parse(args.bytes(1).slice().position(args.int32(2)), args.bool(3));
  }
}
