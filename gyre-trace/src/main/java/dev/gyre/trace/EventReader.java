package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the {@code jsonl} format, passing over events and fields that it does not know. */
final class EventReader {
  private static final String FOREIGN =
      "this is not a Gyre trace, which starts with {\"format\":\"gyre-trace\"";

  private final JsonParser parser;
  private long line;
  private long time;

  private EventReader(JsonParser parser) {
    this.parser = parser;
  }

  /** Passes on all that can be read, as a complete trace, before it throws for a damaged line. */
  static void read(InputStream in, Sink sink) throws IOException {
    EventReader reader;
    try {
      reader = new EventReader(new JsonFactory().createParser(in));
    } catch (CharConversionException e) {
      throw new TraceFileException(1, FOREIGN);
    }
    sink.accept(reader.header());
    try {
      reader.readEvents(sink);
    } catch (TraceFileException e) {
      sink.accept(
          new Event.Finish(reader.time, null, "The stored trace breaks off at " + e.getMessage()));
      throw e;
    } finally {
      sink.flush();
    }
  }

  private Event header() throws IOException {
    Fields fields;
    try {
      fields = next();
    } catch (TraceFileException e) {
      throw new TraceFileException(e.line(), FOREIGN);
    }
    if (fields == null || !fields.is("format", EventWriter.FORMAT)) {
      throw new TraceFileException(1, FOREIGN);
    }
    long version = fields.number("version");
    if (version != EventWriter.VERSION) {
      throw new TraceFileException(
          line,
          "the trace is of version "
              + version
              + "; this Gyre reads version "
              + EventWriter.VERSION);
    }
    return new Event.Header(
        fields.text("program"), fields.word("profile", Profile.values()), fields.text("backend"));
  }

  private void readEvents(Sink sink) throws IOException {
    for (Fields fields = next(); fields != null; fields = next()) {
      Event event = toEvent(fields);
      if (event instanceof Event.Finish && next() != null) {
        throw new TraceFileException(line, "there is more after the \"finish\" event");
      }
      if (event != null) {
        sink.accept(event);
      }
      if (event instanceof Event.Finish) {
        return;
      }
      time = Math.max(time, fields.numberOrZero("time"));
    }
    throw new TraceFileException(line, "the file is truncated: no \"finish\" event follows");
  }

  private @Nullable Fields next() throws IOException {
    long previousLine = line;
    try {
      JsonToken token = parser.nextToken();
      if (token == null) {
        return null;
      }
      line = parser.currentTokenLocation().getLineNr();
      if (token != JsonToken.START_OBJECT) {
        throw new TraceFileException(line, "this is not a JSON object");
      }
      return new Fields(parser, line);
    } catch (JsonEOFException e) {
      throw new TraceFileException(line, "the file is truncated in the middle of this line");
    } catch (JsonProcessingException | CharConversionException e) {
      throw new TraceFileException(
          line > previousLine ? line : parser.currentLocation().getLineNr(),
          "this line is truncated or is not JSON");
    }
  }

  private static @Nullable Event toEvent(Fields fields) throws TraceFileException {
    return switch (fields.text("event")) {
      case "source" -> new Event.Source(fields.text("file"), fields.text("text"));
      case "turn" -> new Event.Turn(fields.number("time"), fields.number("turn"));
      case "phase" -> new Event.PhaseEntered(fields.number("time"), phase(fields));
      case "poll" ->
          new Event.Poll(
              fields.number("time"),
              fields.optionalNumber("timeoutMs"),
              fields.word("reason", PollReason.values()));
      case "schedule" -> schedule(fields);
      case "cancel" -> new Event.Cancel(fields.number("time"), fields.number("task"));
      case "start" -> start(fields);
      case "end" -> end(fields);
      case "step" -> step(fields);
      case "output" -> output(fields);
      case "finish" ->
          new Event.Finish(
              fields.number("time"),
              fields.optionalNumber("exitCode"),
              fields.optionalText("message"));
      default -> null;
    };
  }

  private static Event schedule(Fields fields) throws TraceFileException {
    return new Event.Schedule(
        fields.number("time"),
        fields.number("task"),
        queue(fields),
        fields.text("label"),
        fields.numberOrZero("callback"),
        optionalFrame(fields, "at"),
        fields.optionalNumber("delayMs"),
        fields.is("pool", true));
  }

  private static Event start(Fields fields) throws TraceFileException {
    Fields work = fields.optionalObject("work");
    return new Event.Start(
        fields.number("time"),
        fields.number("callback"),
        queue(fields),
        phase(fields),
        fields.number("turn"),
        fields.text("label"),
        fields.numberOrZero("task"),
        optionalFrame(fields, "at"),
        optionalCause(fields, "cause"),
        optionalCause(fields, "origin"),
        fields.optionalNumber("waited"),
        fields.optionalNumber("delayMs"),
        work == null
            ? null
            : new Event.PoolTrip(
                work.text("thread"), work.number("started"), work.number("finished")));
  }

  private static Event end(Fields fields) throws TraceFileException {
    return new Event.End(
        fields.number("time"),
        fields.number("callback"),
        fields.number("ran"),
        optionalFrame(fields, "function"),
        fields.optionalText("error"),
        fields.is("internal", true),
        fields.numberOrZero("stepsLeftOut"));
  }

  private static Event step(Fields fields) throws TraceFileException {
    List<Frame> frames = new ArrayList<>();
    for (Fields frame : fields.objects("frames")) {
      frames.add(frame(frame));
    }
    return new Event.Step(fields.number("time"), (int) fields.number("keep"), frames);
  }

  private static Event output(Fields fields) throws TraceFileException {
    return new Event.Output(
        fields.number("time"),
        fields.text("text"),
        fields.text("stream"),
        phase(fields),
        queue(fields),
        fields.numberOrZero("callback"),
        optionalFrame(fields, "at"),
        fields.is("partial", true));
  }

  private static Phase phase(Fields fields) throws TraceFileException {
    return fields.word("phase", Phase.values());
  }

  private static CallbackQueue queue(Fields fields) throws TraceFileException {
    return fields.word("queue", CallbackQueue.values());
  }

  private static Event.@Nullable Cause optionalCause(Fields fields, String name)
      throws TraceFileException {
    Fields cause = fields.optionalObject(name);
    return cause == null ? null : new Event.Cause(cause.number("callback"), cause.number("time"));
  }

  private static @Nullable Frame optionalFrame(Fields fields, String name)
      throws TraceFileException {
    Fields frame = fields.optionalObject(name);
    return frame == null ? null : frame(frame);
  }

  private static Frame frame(Fields frame) throws TraceFileException {
    return new Frame(
        Objects.requireNonNullElse(frame.optionalText("name"), ""),
        frame.text("file"),
        (int) frame.number("line"));
  }
}
