package dev.gyre.engine.v8;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.engine.DebugTarget;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** V8's inspector, through {@code inspector.cc}. */
final class V8DebugTarget implements DebugTarget {
  /** In the order of {@code Inspection} in {@code border.h}. */
  private enum Inspection {
    CONNECT,
    MAKE_TEXT,
    DISPATCH,
    PAUSE_AT_NEXT_CALL,
    STOP_DEBUGGING,
    DISCONNECT,
    INTERJECT,
    ANNOUNCE_END
  }

  private final V8Engine engine;
  private final Map<Long, V8Session> sessions = new HashMap<>();
  private long lastSession;
  private @Nullable Attendant attendant;
  private boolean isPaused;
  private boolean ended;

  /** How many of the inspector's frames are on the stack. They may refer to any session. */
  private int depth;

  V8DebugTarget(V8Engine engine) {
    this.engine = engine;
  }

  boolean wasUsed() {
    return lastSession > 0;
  }

  @Override
  public Session connect(Consumer<String> listener) {
    return connect(listener, /* hearsMarks= */ false);
  }

  /** One that hears marks is also sent the number of each: see {@link StatementMarks}. */
  Session connect(Consumer<String> listener, boolean hearsMarks) {
    freeClosed();
    long id = ++lastSession;
    V8Session session = new V8Session(ask(Inspection.CONNECT, id, hearsMarks ? 1 : 0), listener);
    sessions.put(id, session);
    return session;
  }

  @Override
  public void attend(Attendant given) {
    attendant = given;
  }

  @Override
  public synchronized void interject() {
    if (!ended) {
      ask(Inspection.INTERJECT, 0, 0);
    }
  }

  @Override
  public void announceEnd() {
    enter(Inspection.ANNOUNCE_END, 0, 0);
  }

  synchronized void end() {
    ended = true;
    sessions.values().forEach(session -> session.listener = null);
    freeClosed();
  }

  long receive(int event, long text, long session) {
    switch (event) {
      case Border.URL_WANTED -> {
        return urlOf(read(text));
      }
      case Border.INSPECTOR_MESSAGE -> deliver(sessions.get(session), text);
      case Border.PAUSED -> stayPaused();
      case Border.RESUMED -> isPaused = false;
      case Border.INTERJECTION -> tellAttendant(Attendant::interjected);
      case Border.TOLD_TO_RUN -> tellAttendant(Attendant::toldToRun);
      default -> throw new IllegalStateException("There is no event " + event);
    }
    return Border.NOTHING;
  }

  private void stayPaused() {
    isPaused = true;
    while (isPaused) {
      isPaused = attendant != null && attendant.serveOne() && isPaused;
    }
  }

  private void tellAttendant(Consumer<Attendant> news) {
    if (attendant != null) {
      news.accept(attendant);
    }
  }

  private void deliver(@Nullable V8Session session, long text) {
    depth++;
    try {
      if (session != null && session.listener != null) {
        session.listener.accept(read(text));
      }
    } finally {
      depth--;
    }
  }

  /** Clients know a file by its URL. Nothing leaves a name as it is. */
  private long urlOf(String script) {
    try {
      return script.startsWith("/") ? write(Path.of(script).toUri().toString()) : Border.NOTHING;
    } catch (InvalidPathException notAFile) {
      return Border.NOTHING;
    }
  }

  private void freeClosed() {
    if (depth == 0) {
      for (long id : List.copyOf(sessions.keySet())) {
        V8Session session = sessions.get(id);
        if (session != null && session.listener == null) {
          sessions.remove(id);
          ask(Inspection.DISCONNECT, session.address, 0);
        }
      }
    }
  }

  /** For what may run scripts and listeners. */
  private void enter(Inspection what, long a, long b) {
    depth++;
    ask(what, a, b);
    depth--;
    engine.epoch++;
    freeClosed();
    engine.interruptions.strike();
  }

  @SuppressWarnings("EnumOrdinal") // The order is the agreement.
  private long ask(Inspection what, long a, long b) {
    return Request.INSPECT.send(engine.world, what.ordinal(), a, b);
  }

  /** Gives the address of a {@code StringBuffer}, which C++ frees. */
  private long write(String text) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment units = arena.allocateFrom(ValueLayout.JAVA_CHAR, text.toCharArray());
      return ask(Inspection.MAKE_TEXT, units.address(), text.length());
    }
  }

  /** Reads a {@code StringView} of {@code inspector_abi.h}. */
  private static String read(long address) {
    ByteBuffer view = Library.view(address, 3 * Long.BYTES).order(ByteOrder.nativeOrder());
    long length = view.getLong(Long.BYTES);
    long start = view.getLong(2 * Long.BYTES);
    return view.get(0) != 0
        ? ISO_8859_1.decode(Library.view(start, length)).toString()
        : Library.view(start, 2 * length).order(ByteOrder.nativeOrder()).asCharBuffer().toString();
  }

  private final class V8Session implements Session {
    final long address;

    /** Null once closed. */
    @Nullable Consumer<String> listener;

    V8Session(long address, Consumer<String> listener) {
      this.address = address;
      this.listener = listener;
    }

    @Override
    public void send(String message) {
      freeClosed();
      if (listener != null) {
        enter(Inspection.DISPATCH, address, write(message));
      }
    }

    @Override
    public void pauseAtNextCall() {
      if (listener != null) {
        ask(Inspection.PAUSE_AT_NEXT_CALL, address, 0);
      }
    }

    @Override
    public void close() {
      if (listener != null) {
        listener = null;
        enter(Inspection.STOP_DEBUGGING, address, 0);
      }
    }
  }
}
