package dev.gyre.trace;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every answer that a page may be asked for, since it has no Java to ask later. */
final class AnswerTable {
  private static final int MOST_CALLBACKS = 60;

  /** The numbers of the first and last lines that a callback printed. */
  private record Span(int first, int last) {}

  private AnswerTable() {}

  /**
   * In {@code pairs}, the key {@code "3 7"} has the index in {@code answers} for those callbacks.
   */
  static void write(History history, JsonGenerator json) throws IOException {
    Map<Long, Span> printers = printers(history.printed);
    Map<Answer, Integer> answers = new LinkedHashMap<>();
    json.writeNumberField("mostPrinters", MOST_CALLBACKS);
    json.writeObjectFieldStart("pairs");
    for (Map.Entry<Long, Span> first : printers.entrySet()) {
      for (Map.Entry<Long, Span> second : printers.entrySet()) {
        if (first.getValue().first < second.getValue().last) {
          Answer answer = Answer.of(history, first.getKey(), second.getKey());
          json.writeNumberField(
              first.getKey() + " " + second.getKey(),
              answers.computeIfAbsent(answer, unseen -> answers.size()));
        }
      }
    }
    json.writeEndObject();
    json.writeArrayFieldStart("answers");
    for (Answer answer : answers.keySet()) {
      json.writeStartObject();
      json.writeBooleanField("isTiming", answer.isTiming());
      json.writeStringField("verdict", answer.verdict());
      json.writeFieldName("reasons");
      json.writeArray(answer.reasons().toArray(String[]::new), 0, answer.reasons().size());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static Map<Long, Span> printers(List<Event.Output> printed) {
    Map<Long, Span> printers = new LinkedHashMap<>();
    for (int line = 0; line < printed.size(); line++) {
      long callback = printed.get(line).callback();
      if (printers.size() < MOST_CALLBACKS || printers.containsKey(callback)) {
        printers.merge(callback, new Span(line, line), (old, now) -> new Span(old.first, now.last));
      }
    }
    return printers;
  }
}
