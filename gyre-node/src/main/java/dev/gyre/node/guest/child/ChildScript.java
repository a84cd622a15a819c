package dev.gyre.node.guest.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.JavaCollector;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.engine.Releases;
import dev.gyre.node.guest.ListArgs;
import dev.gyre.node.runtime.ProgramExit;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The application's half of the conversation with a child: its script's values and functions. */
final class ChildScript implements Link.Names {
  private static final Cleaner CLEANER = Cleaner.create();

  /** What the script threw. It can be passed back for as long as any other of its values. */
  private static final class Thrown extends RuntimeException {
    private final transient Value value;

    Thrown(Value value) {
      super(
          "The script threw",
          null,
          /* enableSuppression= */ false,
          /* writableStackTrace= */ false);
      this.value = value;
    }
  }

  /** Unwinds the call that is being served, which the child has abandoned. */
  private static final int UNWOUND = -1;

  final Link link;
  private final Consumer<Link.Message> onMessage;
  private final Map<Integer, Object> lent = new HashMap<>();
  private final Queue<Integer> forgotten = new ConcurrentLinkedQueue<>();
  private int lastLent;

  /** Each makes the child forget a value that it keeps for the application. */
  private final Releases releases = new Releases();

  /** {@code onMessage} gets all that is no answer. */
  ChildScript(Process child, long mostBytes, Consumer<Link.Message> onMessage) {
    this.link = new Link(child.getInputStream(), child.getOutputStream(), this, mostBytes);
    this.onMessage = onMessage;
  }

  /** Runs one of the child's calls, and answers it. */
  void serve(Supplier<@Nullable Object> work) {
    try {
      for (Integer number = forgotten.poll(); number != null; number = forgotten.poll()) {
        send(Verb.FORGET, number);
      }
      send(Verb.RETURN, work.get());
    } catch (RuntimeException | StackOverflowError thrown) {
      send(
          Verb.THROW,
          thrown instanceof Thrown || thrown instanceof NodeError ? thrown : unexpected(thrown));
    } catch (ProgramExit exit) {
      if (exit.code() != UNWOUND) {
        throw exit;
      }
    }
  }

  /** Answers {@link Verb#COLLECT}, without waiting for the cleaner's thread. */
  void collect() {
    JavaCollector.run();
    releases.runDue();
    serve(() -> null);
  }

  private static NodeError unexpected(Throwable thrown) {
    return new NodeError("ERR_JAVA_EXCEPTION", thrown.toString());
  }

  /** Hears the child until it answers. */
  Link.Message hear() {
    while (true) {
      Link.Message message;
      try {
        message = link.receive();
      } catch (IOException childIsGone) {
        throw new ProgramExit(1);
      }
      switch (message.verb()) {
        case RETURN -> {
          return message;
        }
        case THROW ->
            throw message.part(0) instanceof Value value
                ? new Thrown(value)
                : (NodeError) message.part(0);
        case UNWIND -> throw new ProgramExit(UNWOUND);
        case FORGET -> lent.remove(message.number(0));
        default -> onMessage.accept(message);
      }
    }
  }

  Link.Message ask(Verb verb, @Nullable Object... parts) {
    send(verb, parts);
    return hear();
  }

  private void send(Verb verb, @Nullable Object... parts) {
    try {
      link.send(verb, parts);
    } catch (IOException childIsGone) {
      // Reading tells why, after whatever the child said last.
    }
  }

  Object keep(Object value) {
    return value instanceof Value given ? lasting(ask(Verb.KEEP, given.number).number(0)) : value;
  }

  private Value lasting(int number) {
    Value value = new Value(number);
    Queue<Integer> queue = forgotten;
    releases.add(CLEANER, value, () -> queue.add(number));
    return value;
  }

  @Override
  public Link.Stand name(Object object) {
    if (object instanceof Thrown thrown) {
      return name(thrown.value);
    } else if (object instanceof Value value) {
      return new Link.Stand(/* isScripts= */ true, value.number);
    }
    lent.put(++lastLent, object);
    return new Link.Stand(/* isScripts= */ false, lastLent);
  }

  @Override
  public Object find(Link.Stand stand) {
    return stand.isScripts() ? new Value(stand.number()) : requireNonNull(lent.get(stand.number()));
  }

  private final class Value implements ListArgs.Foreign, JsFunction {
    final int number;
    private boolean isOnce;
    private boolean released;

    Value(int number) {
      this.number = number;
    }

    @Override
    public Args elements() {
      return new ListArgs(ask(Verb.ELEMENTS, number).parts());
    }

    @Override
    public ByteBuffer bytes() {
      return ByteBuffer.wrap((byte[]) ask(Verb.BYTES, number).part(0));
    }

    @Override
    public JsFunction function(ListArgs.Use use) {
      Value function = lasting(ask(Verb.TAKE, number, use.name()).number(0));
      function.isOnce = use == ListArgs.Use.CALLBACK;
      return function;
    }

    @Override
    public Args evaluate(@Nullable Object... arguments) {
      if (released) {
        return new ListArgs(List.of());
      }
      try {
        return new ListArgs(ask(Verb.INVOKE, number, Arrays.asList(arguments)).parts());
      } finally {
        if (isOnce) {
          release();
        }
      }
    }

    @Override
    public void call(@Nullable Object... arguments) {
      evaluate(arguments);
    }

    @Override
    public void run() {
      call();
    }

    @Override
    public void release() {
      released = true;
      forgotten.add(number);
    }
  }
}
