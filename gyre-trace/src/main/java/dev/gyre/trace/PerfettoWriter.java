package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.loop.spi.Phase;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes Chrome's trace-event JSON: a track of turns, a track of phases, a track of callbacks with
 * arrows from their causes, and a track for each pool thread.
 */
final class PerfettoWriter implements Sink {
  private static final int TURNS = 1;
  private static final int PHASES = 2;
  private static final int CALLBACKS = 3;

  private record Open(Event.Start start, @Nullable String reason) {}

  private final JsonGenerator json;
  private final boolean internals;
  private final Explainer explainer = new Explainer();
  private final ArrayDeque<Open> running = new ArrayDeque<>();
  private final Map<String, Integer> poolTracks = new HashMap<>();
  private Event.@Nullable Turn turn;
  private Event.PhaseEntered phase = new Event.PhaseEntered(0, Phase.MAIN);
  private Event.@Nullable Poll poll;
  private boolean phaseUsed;
  private long lastArrow;

  PerfettoWriter(OutputStream out, boolean internals) throws IOException {
    this.json = new JsonFactory().createGenerator(out);
    this.internals = internals;
  }

  @Override
  public void accept(Event event) throws IOException {
    String reason = explainer.follow(event);
    if (event instanceof Event.Header header) {
      json.writeStartObject();
      json.writeArrayFieldStart("traceEvents");
      name("process_name", TURNS, header.program() + " (" + Words.of(header.profile()) + ")");
      name("thread_name", TURNS, "turns");
      name("thread_name", PHASES, "phases");
      name("thread_name", CALLBACKS, "callbacks");
    } else if (event instanceof Event.Turn started) {
      endTurn(started.time());
      turn = started;
    } else if (event instanceof Event.PhaseEntered entered) {
      endPhase(entered.time());
      phase = entered;
      if (entered.phase() == Phase.MAIN) {
        endTurn(entered.time());
      }
    } else if (event instanceof Event.Poll started) {
      poll = started;
      phaseUsed = true;
    } else if (event instanceof Event.Start start) {
      running.push(new Open(start, reason));
      phaseUsed = true;
    } else if (event instanceof Event.End end && !running.isEmpty()) {
      callback(running.pop(), end);
    } else if (event instanceof Event.Output output) {
      instant(output.stream(), output.text(), output.time());
    } else if (event instanceof Event.Finish finish) {
      finish(finish);
    }
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }

  private void finish(Event.Finish finish) throws IOException {
    while (!running.isEmpty()) {
      Open open = running.pop();
      long ran = finish.time() - open.start.time();
      callback(open, new Event.End(finish.time(), Event.NONE, ran, null, null, false, 0));
    }
    endPhase(finish.time());
    endTurn(finish.time());
    if (finish.message() != null) {
      instant("finish", finish.message(), finish.time());
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private void endTurn(long time) throws IOException {
    if (turn != null) {
      beginSlice(TURNS, "turn", "turn " + turn.turn(), turn.time(), time);
      endSlice();
      turn = null;
    }
  }

  private void endPhase(long time) throws IOException {
    if (phaseUsed) {
      beginSlice(PHASES, "phase", Words.of(phase.phase()), phase.time(), time);
      argument("timeout", poll == null ? null : Words.poll(poll));
      endSlice();
    }
    phaseUsed = false;
    poll = null;
  }

  private void callback(Open open, Event.End end) throws IOException {
    if (end.internal() && !internals) {
      return;
    }
    Event.Start start = open.start;
    String function = end.function() == null ? "" : end.function().function();
    String name = function.isEmpty() ? start.label() : start.label() + ": " + function;
    beginSlice(CALLBACKS, Words.of(start.queue()), name, start.time(), end.time());
    json.writeNumberField("callback", start.callback());
    argument("scheduled at", start.at());
    argument("waited", start.waited() == null ? null : Words.duration(start.waited()));
    argument("why not sooner", open.reason);
    argument("threw", end.error());
    endSlice();

    Event.Cause cause = start.shownCause(internals);
    if (cause != null) {
      arrow(CALLBACKS, cause.time(), CALLBACKS, start.time());
    }
    Event.PoolTrip work = start.work();
    if (work != null) {
      int track = poolTrack(work.thread());
      beginSlice(track, "pool", start.label(), work.started(), work.finished());
      endSlice();
      if (cause != null) {
        arrow(CALLBACKS, cause.time(), track, work.started());
      }
      arrow(track, work.started(), CALLBACKS, start.time());
    }
  }

  private int poolTrack(String thread) throws IOException {
    Integer track = poolTracks.get(thread);
    if (track == null) {
      track = CALLBACKS + 1 + poolTracks.size();
      poolTracks.put(thread, track);
      name("thread_name", track, thread);
    }
    return track;
  }

  /** Each end of an arrow binds to the slice that encloses it. */
  private void arrow(int fromTrack, long fromTime, int toTrack, long toTime) throws IOException {
    lastArrow++;
    begin("s", fromTrack, "cause", "cause", fromTime);
    json.writeNumberField("id", lastArrow);
    json.writeEndObject();
    begin("f", toTrack, "cause", "cause", toTime);
    json.writeNumberField("id", lastArrow);
    json.writeStringField("bp", "e");
    json.writeEndObject();
  }

  private void instant(String category, String text, long time) throws IOException {
    begin("i", CALLBACKS, category, text, time);
    json.writeStringField("s", "t");
    json.writeEndObject();
  }

  private void name(String what, int track, String name) throws IOException {
    begin("M", track, "__metadata", what, 0);
    json.writeObjectFieldStart("args");
    argument("name", name);
    endSlice();
  }

  /** Leaves the slice's arguments open. */
  private void beginSlice(int track, String category, String name, long from, long to)
      throws IOException {
    begin("X", track, category, name, from);
    json.writeNumberField("dur", to - from);
    json.writeObjectFieldStart("args");
  }

  private void argument(String name, @Nullable Object value) throws IOException {
    if (value != null) {
      json.writeStringField(name, value.toString());
    }
  }

  private void endSlice() throws IOException {
    json.writeEndObject();
    json.writeEndObject();
  }

  private void begin(String type, int track, String category, String name, long time)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", type);
    json.writeNumberField("pid", 1);
    json.writeNumberField("tid", track);
    json.writeStringField("cat", category);
    json.writeStringField("name", name);
    json.writeNumberField("ts", time);
  }
}
