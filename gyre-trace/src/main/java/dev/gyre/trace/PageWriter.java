package dev.gyre.trace;

import static dev.gyre.trace.internal.PageParts.STEPPER;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import dev.gyre.trace.internal.PageParts;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the stepper: the page, with the trace's events as a JSON array inside it. Nothing of the
 * program appears anywhere else in the file, and the page shows it only as text.
 */
final class PageWriter implements Sink {
  private static final int MOST_EVENTS = 250_000;
  private static final long MOST_TEXT = 16_000_000;

  private final JsonGenerator json;
  private final EventWriter events;
  private final boolean internals;
  private final Explainer explainer = new Explainer();
  private final History history = new History();
  private final Failures failures = new Failures();
  private String pageEnd = "";
  private int eventsKept;
  private long textKept;
  private long eventsCut;
  private long callbacksCut;
  private long linesCut;

  PageWriter(OutputStream out, boolean internals) throws IOException {
    this.json = new JsonFactory().createGenerator(out).setCharacterEscapes(new NoMarkup());
    this.events = new EventWriter(json);
    this.internals = internals;
  }

  @Override
  public void accept(Event event) throws IOException {
    failures.follow(event);
    if (event instanceof Event.Header) {
      beginPage();
    } else if (!(event instanceof Event.Finish) && !admit(event)) {
      return;
    }
    history.follow(event);
    json.writeStartObject();
    events.writeFields(event);
    writeNotes(event);
    json.writeEndObject();
    if (event instanceof Event.Finish) {
      json.writeEndArray();
      json.writeRaw(pageEnd);
    }
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }

  private boolean admit(Event event) {
    if (eventsKept < MOST_EVENTS && textKept < MOST_TEXT) {
      eventsKept++;
      textKept += event instanceof Event.Output output ? output.text().length() : 0;
      textKept += event instanceof Event.Source source ? source.text().length() : 0;
      return true;
    }
    eventsCut++;
    callbacksCut += event instanceof Event.Start ? 1 : 0;
    linesCut += event instanceof Event.Output ? 1 : 0;
    return false;
  }

  /** What the page needs beyond the stored format. */
  private void writeNotes(Event event) throws IOException {
    String why = event instanceof Event.Poll poll ? Words.poll(poll) : explainer.follow(event);
    if (why != null) {
      json.writeStringField("why", why);
    }
    if (event instanceof Event.Header header) {
      json.writeBooleanField("internals", internals);
      Captions.write(header.profile(), json);
    } else if (event instanceof Event.Finish) {
      AnswerTable.write(history, json);
      failures.write(json);
      writeCut();
    }
  }

  private void writeCut() throws IOException {
    if (eventsCut > 0) {
      json.writeObjectFieldStart("cut");
      json.writeNumberField("kept", eventsKept);
      json.writeNumberField("events", eventsCut);
      json.writeNumberField("callbacks", callbacksCut);
      json.writeNumberField("lines", linesCut);
      json.writeEndObject();
    }
  }

  private void beginPage() throws IOException {
    String script = PageParts.steppersScript();
    String page =
        PageParts.read(STEPPER + "page.html")
            .replace("{{script-permit}}", PageParts.permit(script))
            .replace("{{theme}}", PageParts.read(STEPPER + "theme.css"))
            .replace("{{style}}", PageParts.read(STEPPER + "page.css"))
            .replace("{{script}}", script);
    String marker = "{{events}}";
    json.writeRaw(page.substring(0, page.indexOf(marker)));
    pageEnd = page.substring(page.indexOf(marker) + marker.length());
    json.writeStartArray();
  }

  /** With no {@code <} in it, no text can end the script element or open a comment. */
  private static final class NoMarkup extends CharacterEscapes {
    @Override
    public int[] getEscapeCodesForAscii() {
      int[] escapes = standardAsciiEscapesForJSON();
      escapes['<'] = ESCAPE_STANDARD;
      return escapes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return null;
    }
  }
}
