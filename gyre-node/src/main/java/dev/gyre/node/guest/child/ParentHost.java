package dev.gyre.node.guest.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Args;
import dev.gyre.engine.Bytes;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.node.guest.Guest;
import dev.gyre.node.guest.ListArgs;
import dev.gyre.node.guest.Plan;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.node.runtime.Stdio;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The child's half of the conversation: the application, as the program here sees it. */
final class ParentHost implements Guest.Host, Stdio, Link.Names {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int LONGEST_OUTPUT = 64 << 10;

  /** One of the application's objects. */
  private record Lent(int number) {}

  /** A value of the script's that has not been asked for yet. */
  private record Place(Args values, int index) {}

  private final Link link;
  private final BlockingQueue<Link.Message> forScript = new LinkedBlockingQueue<>();

  /** What the calls under way have named. Each forgets its own when it ends. */
  private final List<Object> passing = new ArrayList<>();

  /** By numbers below zero. */
  private final Map<Integer, Object> kept = new HashMap<>();

  private int lastKept;
  private Link.@Nullable Message start;
  private @Nullable Guest guest;

  ParentHost(InputStream in, OutputStream out) {
    link = new Link(in, out, this, Long.MAX_VALUE);
  }

  Plan awaitPlan() throws IOException {
    start = link.receive();
    return PlanText.toPlan(start.list(0));
  }

  CompletableFuture<Integer> run(Guest program) {
    guest = program;
    return program.start();
  }

  /** Ends only by throwing. */
  void listen(Guest program) throws IOException {
    while (true) {
      Link.Message message = link.receive();
      switch (message.verb()) {
        case WAKE -> program.wake();
        case CHALLENGE -> program.challenge();
        default -> forScript.add(message);
      }
    }
  }

  void tell(Verb verb, @Nullable Object... parts) {
    try {
      link.send(verb, parts);
    } catch (IOException parentIsGone) {
      // The thread that listens ends the process.
    }
  }

  @Override
  public void define(Exports exports) {
    Map<?, ?> constants = (Map<?, ?>) requireNonNull(start).part(1);
    for (Object name : start.list(2)) {
      Object constant = constants.get(name);
      if (constant == null) {
        exports.function(
            (String) name, args -> converse(() -> tell(Verb.CALL, name, describe(args))));
      } else {
        exports.value((String) name, constant);
      }
    }
    requireNonNull(guest).wake(); // For any that came before the program could hear it.
  }

  @Override
  public boolean step() {
    return Boolean.TRUE.equals(converse(() -> tell(Verb.STEP)));
  }

  /** Serves the application's questions until it answers the one that is asked here. */
  private @Nullable Object converse(Runnable ask) {
    int before = passing.size();
    try {
      ask.run();
      while (true) {
        Link.Message message = take();
        switch (message.verb()) {
          case RETURN -> {
            return resolve(message.parts().get(0));
          }
          case THROW -> {
            if (resolve(message.part(0)) instanceof RuntimeException thrown) {
              throw thrown;
            }
            throw new StackOverflowError();
          }
          case FORGET -> forget(kept.remove(message.number(0)));
          default -> answer(message);
        }
      }
    } finally {
      passing.subList(before, passing.size()).clear();
    }
  }

  private Link.Message take() {
    try {
      return forScript.take();
    } catch (InterruptedException e) {
      throw new ProgramExit(1);
    }
  }

  private static void forget(@Nullable Object value) {
    if (value instanceof JsFunction function) {
      function.release();
    }
  }

  private void answer(Link.Message question) {
    try {
      tell(Verb.RETURN, perform(question).toArray());
    } catch (NodeError refusal) {
      tell(Verb.THROW, refusal);
    } catch (RuntimeException | StackOverflowError thrown) {
      tell(Verb.THROW, pass(thrown));
    } catch (Error fatal) {
      tell(Verb.UNWIND);
      throw fatal;
    }
  }

  private List<?> perform(Link.Message question) {
    if (question.verb() == Verb.DRAIN) {
      requireNonNull(guest).drain();
      return List.of();
    } else if (question.verb() == Verb.INVOKE) {
      JsFunction function = (JsFunction) requireNonNull(kept.get(question.number(0)));
      return describe(function.evaluate(question.list(1).stream().map(this::resolve).toArray()));
    } else if (question.verb() == Verb.KEEP) {
      return List.of(keep(requireNonNull(guest).keep(valueOf(question.number(0)))));
    }
    Place place = (Place) passing.get(question.number(0));
    return switch (question.verb()) {
      case ELEMENTS -> describe(place.values().array(place.index()));
      case BYTES -> List.of(Bytes.readAll(place.values().bytes(place.index())));
      default ->
          List.of(keep(takeFunction(place, ListArgs.Use.valueOf((String) question.part(1)))));
    };
  }

  private static JsFunction takeFunction(Place place, ListArgs.Use use) {
    return switch (use) {
      case FUNCTION -> place.values().function(place.index());
      case CALLBACK -> place.values().callback(place.index());
      case LISTENER -> place.values().listener(place.index());
    };
  }

  private int keep(Object value) {
    kept.put(--lastKept, value);
    return lastKept;
  }

  private List<@Nullable Object> describe(Args values) {
    List<@Nullable Object> described = new ArrayList<>(values.count());
    for (int i = 0; i < values.count(); i++) {
      described.add(values.isNullish(i) ? null : describe(values, i));
    }
    return described;
  }

  private Object describe(Args values, int index) {
    if (values.isString(index)) {
      return values.string(index);
    }
    Object value = values.value(index);
    if (value instanceof Number || value instanceof Boolean) {
      return value;
    }
    try {
      return values.handle(index, Lent.class);
    } catch (NodeError isScripts) {
      return pass(new Place(values, index));
    }
  }

  private Link.Stand pass(Object value) {
    passing.add(value);
    return new Link.Stand(/* isScripts= */ true, passing.size() - 1);
  }

  private Object valueOf(int number) {
    Object found = number < 0 ? requireNonNull(kept.get(number)) : passing.get(number);
    return found instanceof Place place ? place.values().value(place.index()) : found;
  }

  /** Puts the script's own values for their numbers, which only its thread may do. */
  private @Nullable Object resolve(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(this::resolve).toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> resolved = new LinkedHashMap<>();
      map.forEach((name, member) -> resolved.put(name, resolve(member)));
      return resolved;
    }
    return value instanceof Link.Stand stand ? valueOf(stand.number()) : value;
  }

  @Override
  public Link.Stand name(Object lent) {
    return new Link.Stand(/* isScripts= */ false, ((Lent) lent).number());
  }

  @Override
  public Object find(Link.Stand stand) {
    if (stand.isScripts()) {
      return stand;
    }
    Lent lent = new Lent(stand.number());
    CLEANER.register(lent, () -> tell(Verb.FORGET, stand.number()));
    return lent;
  }

  @Override
  public void write(int fd, ByteBuffer bytes) {
    while (bytes.hasRemaining()) {
      byte[] piece = new byte[Math.min(bytes.remaining(), LONGEST_OUTPUT)];
      bytes.get(piece);
      tell(Verb.OUTPUT, fd, piece);
    }
  }

  @Override
  public void leftoverFailed(String how) {
    tell(Verb.LEFTOVER, how);
  }

  @Override
  public void releaseDropped() {
    converse(() -> tell(Verb.COLLECT));
  }

  @Override
  public void scriptEnded() {}
}
