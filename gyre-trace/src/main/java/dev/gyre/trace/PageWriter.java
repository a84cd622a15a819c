package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the stepper: the page, with the trace's events as a JSON array inside it. Nothing of the
 * program appears anywhere else in the file, and the page shows it only as text.
 */
final class PageWriter implements Sink {
  private static final int MOST_EVENTS = 250_000;
  private static final long MOST_TEXT = 16_000_000;

  /** CommonJS modules, each after those that it requires. */
  private static final List<String> SCRIPTS =
      List.of(
          "timeline.js",
          "words.js",
          "dom.js",
          "source.js",
          "ring.js",
          "panels.js",
          "lanes.js",
          "main.js");

  private final JsonGenerator json;
  private final EventWriter events;
  private final boolean internals;
  private final Explainer explainer = new Explainer();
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
    if (event instanceof Event.Header) {
      beginPage();
    } else if (!(event instanceof Event.Finish) && !admit(event)) {
      return;
    }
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
    if (event instanceof Event.Header) {
      json.writeBooleanField("internals", internals);
    } else if (event instanceof Event.Finish && eventsCut > 0) {
      json.writeObjectFieldStart("cut");
      json.writeNumberField("kept", eventsKept);
      json.writeNumberField("events", eventsCut);
      json.writeNumberField("callbacks", callbacksCut);
      json.writeNumberField("lines", linesCut);
      json.writeEndObject();
    }
  }

  private void beginPage() throws IOException {
    StringBuilder script = new StringBuilder("'use strict';\nconst modules = {};\n");
    for (String name : SCRIPTS) {
      script.append("((exports, require) => {\n").append(resource(name));
      script.append("})((modules['./").append(name).append("'] = {}), (id) => modules[id]);\n");
    }
    String page =
        resource("page.html")
            .replace("{{script-hash}}", sha256(script.toString()))
            .replace("{{style}}", resource("page.css"))
            .replace("{{script}}", script);
    String marker = "{{events}}";
    json.writeRaw(page.substring(0, page.indexOf(marker)));
    pageEnd = page.substring(page.indexOf(marker) + marker.length());
    json.writeStartArray();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = PageWriter.class.getResourceAsStream("page/" + name)) {
      // A browser hashes a script after it has made its line ends plain.
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8).replace("\r", "");
    }
  }

  private static String sha256(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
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
