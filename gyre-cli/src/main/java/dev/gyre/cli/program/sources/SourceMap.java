package dev.gyre.cli.program.sources;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source map, for Gyre's own tools. They cannot ask the program's library for it: they look at a
 * stack in mid-statement, or from another thread.
 */
final class SourceMap {
  /** A source's name as the map gives it, and its text if the map holds that. */
  record Source(String name, @Nullable String text) {}

  /** Lines and columns count from 1. */
  record Position(Source source, int line, int column) {}

  private final List<Source> sources = new ArrayList<>();
  private final Mappings mappings = new Mappings();

  /** Throws, with the cause, if the map is damaged. */
  SourceMap(byte[] json) throws IOException {
    add(JSON.std.mapFrom(json), 0, 0);
  }

  @Nullable Position find(int line, int column) {
    Mappings.Original found = mappings.find(line - 1, Math.max(0, column - 1));
    if (found == null
        || found.line() < 0
        || found.source() < 0
        || found.source() >= sources.size()) {
      return null;
    }
    return new Position(sources.get(found.source()), found.line() + 1, found.column() + 1);
  }

  private void add(Map<?, ?> map, int line, int column) throws IOException {
    if (map.get("sections") instanceof List<?> sections) {
      for (Object section : sections) {
        Map<?, ?> offset = field(section, "offset", Map.class);
        add(
            field(section, "map", Map.class),
            line + field(offset, "line", Integer.class),
            field(offset, "column", Integer.class));
      }
      return;
    }
    List<?> names = field(map, "sources", List.class);
    mappings.add(field(map, "mappings", String.class), line, column, sources.size());
    String root = map.get("sourceRoot") instanceof String given ? given : "";
    String folder = root.isEmpty() || root.endsWith("/") ? root : root + "/";
    List<?> texts = map.get("sourcesContent") instanceof List<?> given ? given : List.of();
    for (int i = 0; i < names.size(); i++) {
      String text = i < texts.size() && texts.get(i) instanceof String given ? given : null;
      sources.add(new Source(folder + names.get(i), text));
    }
  }

  private static <T> T field(Object object, String name, Class<T> type) throws IOException {
    Object value = object instanceof Map<?, ?> fields ? fields.get(name) : null;
    if (!type.isInstance(value)) {
      throw new IOException("\"" + name + "\" is missing, or of the wrong type");
    }
    return type.cast(value);
  }
}
