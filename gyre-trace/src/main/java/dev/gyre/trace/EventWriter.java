package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes the {@code jsonl} format. {@link EventReader} is its mirror. */
final class EventWriter implements Sink {
  static final String FORMAT = "gyre-trace";
  static final int VERSION = 1;

  private final JsonGenerator json;

  EventWriter(OutputStream out) throws IOException {
    this(new JsonFactory().createGenerator(out));
  }

  EventWriter(JsonGenerator json) {
    this.json = json.setRootValueSeparator(null);
  }

  @Override
  public void accept(Event event) throws IOException {
    json.writeStartObject();
    writeFields(event);
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }

  void writeFields(Event event) throws IOException {
    if (event instanceof Event.PhaseEntered entered) {
      begin("phase", entered.time());
      word("phase", entered.phase());
    } else if (event instanceof Event.Schedule schedule) {
      schedule(schedule);
    } else if (event instanceof Event.Start start) {
      start(start);
    } else if (event instanceof Event.End end) {
      end(end);
    } else if (event instanceof Event.Output output) {
      output(output);
    } else if (event instanceof Event.Step step) {
      step(step);
    } else if (event instanceof Event.Lane lane) {
      begin("lane", lane.time());
      text("name", lane.name());
      flag("isNew", lane.isNew());
    } else if (event instanceof Event.Turn turn) {
      begin("turn", turn.time());
      number("turn", turn.turn());
    } else if (event instanceof Event.Poll poll) {
      begin("poll", poll.time());
      number("timeoutMs", poll.timeoutMillis());
      word("reason", poll.reason());
    } else if (event instanceof Event.Cancel cancel) {
      begin("cancel", cancel.time());
      number("task", cancel.task());
    } else if (event instanceof Event.Source source) {
      text("event", "source");
      text("file", source.file());
      text("text", source.text());
    } else if (event instanceof Event.Finish finish) {
      begin("finish", finish.time());
      number("exitCode", finish.exitCode());
      text("message", finish.message());
    } else if (event instanceof Event.Header header) {
      text("format", FORMAT);
      json.writeNumberField("version", VERSION);
      text("program", header.program());
      word("profile", header.profile());
      text("backend", header.backend());
    }
  }

  private void schedule(Event.Schedule schedule) throws IOException {
    begin("schedule", schedule.time());
    number("task", schedule.task());
    word("queue", schedule.queue());
    text("label", schedule.label());
    unlessZero("callback", schedule.callback());
    frame("at", schedule.at());
    number("delayMs", schedule.delayMillis());
    flag("pool", schedule.pool());
  }

  private void start(Event.Start start) throws IOException {
    begin("start", start.time());
    number("callback", start.callback());
    word("queue", start.queue());
    word("phase", start.phase());
    number("turn", start.turn());
    text("label", start.label());
    unlessZero("task", start.task());
    frame("at", start.at());
    cause("cause", start.cause());
    cause("origin", start.origin());
    number("waited", start.waited());
    number("delayMs", start.delayMillis());
    Event.PoolTrip work = start.work();
    if (work != null) {
      json.writeObjectFieldStart("work");
      text("thread", work.thread());
      number("started", work.started());
      number("finished", work.finished());
      json.writeEndObject();
    }
  }

  private void end(Event.End end) throws IOException {
    begin("end", end.time());
    number("callback", end.callback());
    number("ran", end.ran());
    frame("function", end.function());
    text("error", end.error());
    flag("internal", end.internal());
    unlessZero("stepsLeftOut", end.stepsLeftOut());
  }

  private void output(Event.Output output) throws IOException {
    begin("output", output.time());
    text("text", output.text());
    word("phase", output.phase());
    word("queue", output.queue());
    text("stream", output.stream());
    unlessZero("callback", output.callback());
    frame("at", output.at());
    flag("partial", output.partial());
  }

  private void step(Event.Step step) throws IOException {
    begin("step", step.time());
    json.writeNumberField("keep", step.keep());
    json.writeArrayFieldStart("frames");
    for (Frame frame : step.frames()) {
      frame(frame);
    }
    json.writeEndArray();
  }

  private void begin(String kind, long time) throws IOException {
    json.writeStringField("event", kind);
    json.writeNumberField("time", time);
  }

  private void cause(String name, Event.@Nullable Cause cause) throws IOException {
    if (cause != null) {
      json.writeObjectFieldStart(name);
      number("callback", cause.callback());
      number("time", cause.time());
      json.writeEndObject();
    }
  }

  private void frame(String name, @Nullable Frame frame) throws IOException {
    if (frame != null) {
      json.writeFieldName(name);
      frame(frame);
    }
  }

  private void frame(Frame frame) throws IOException {
    json.writeStartObject();
    text("name", frame.function().isEmpty() ? null : frame.function());
    text("file", frame.file());
    json.writeNumberField("line", frame.line());
    json.writeEndObject();
  }

  private void word(String name, Enum<?> constant) throws IOException {
    json.writeStringField(name, Words.of(constant));
  }

  private void text(String name, @Nullable String value) throws IOException {
    if (value != null) {
      json.writeStringField(name, value);
    }
  }

  private void number(String name, @Nullable Long value) throws IOException {
    if (value != null) {
      json.writeNumberField(name, value);
    }
  }

  private void unlessZero(String name, long value) throws IOException {
    if (value != 0) {
      json.writeNumberField(name, value);
    }
  }

  private void flag(String name, boolean set) throws IOException {
    if (set) {
      json.writeBooleanField(name, true);
    }
  }
}
