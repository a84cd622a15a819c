package dev.gyre.cli.compare;

import dev.gyre.engine.Engines;
import dev.gyre.node.binding.util.TextWidthBinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sets outputs side by side, and marks the first line at which they differ. */
final class Comparison {
  /** Three of these fit a terminal of 120 columns; longer lines wrap. */
  private static final int WIDEST_COLUMN = 36;

  private static final int MOST_REMARKS = 8;

  /** One run: what it printed, how it ended, and its standard error. */
  record Column(String title, List<String> lines, String ending, List<String> remarks) {
    @Nullable String line(int index) {
      return index < lines.size() ? lines.get(index) : null;
    }
  }

  private final List<Column> columns;
  private final boolean color;
  private final int rows;
  private final int width;

  Comparison(List<Column> columns, boolean color) {
    this.columns = columns;
    this.color = color;
    this.rows = columns.stream().mapToInt(column -> column.lines.size()).max().orElse(0);
    int widest =
        columns.stream()
            .flatMap(column -> column.lines.stream())
            .mapToInt(line -> columns(plain(line)))
            .max()
            .orElse(0);
    this.width = Math.clamp(widest, "(exit 255)".length(), WIDEST_COLUMN);
  }

  List<String> lines() {
    int firstDifference =
        IntStream.range(0, rows)
            .filter(row -> differ(column -> column.line(row)))
            .findFirst()
            .orElse(differ(Column::ending) ? rows : -1);
    List<String> lines = new ArrayList<>(row(Column::title, false));
    lines.addAll(row(column -> "─".repeat(width), false));
    for (int row = 0; row < rows; row++) {
      int index = row;
      lines.addAll(row(column -> column.line(index), row == firstDifference));
    }
    lines.addAll(row(Column::ending, firstDifference == rows));
    lines.add("");
    lines.add(verdict(firstDifference));
    columns.forEach(column -> lines.addAll(remarks(column)));
    return lines;
  }

  private String verdict(int firstDifference) {
    if (firstDifference < 0) {
      return "All three profiles give the same output.";
    }
    return firstDifference == rows
        ? "The output is the same, but the runs end differently."
        : "The first difference is at line " + (firstDifference + 1) + ".";
  }

  private static List<String> remarks(Column column) {
    List<String> lines = new ArrayList<>();
    List<String> remarks = column.remarks.stream().filter(line -> !line.isBlank()).toList();
    if (!remarks.isEmpty()) {
      lines.add("");
      lines.add(column.title + " also reported:");
      remarks.stream().limit(MOST_REMARKS).forEach(line -> lines.add("  " + plain(line)));
    }
    if (remarks.size() > MOST_REMARKS) {
      lines.add("  (" + (remarks.size() - MOST_REMARKS) + " more lines)");
    }
    return lines;
  }

  private boolean differ(Function<Column, @Nullable String> cell) {
    return columns.stream().map(cell).distinct().count() > 1;
  }

  private List<String> row(Function<Column, @Nullable String> cell, boolean marked) {
    List<List<String>> cells = columns.stream().map(column -> wrap(cell.apply(column))).toList();
    List<String> lines = new ArrayList<>();
    int height = cells.stream().mapToInt(List::size).max().orElse(1);
    for (int level = 0; level < height; level++) {
      List<String> pieces = new ArrayList<>();
      for (List<String> wrapped : cells) {
        String piece = level < wrapped.size() ? wrapped.get(level) : "";
        pieces.add(piece + " ".repeat(Math.max(0, width - columns(piece))));
      }
      String margin = level > 0 ? "… " : marked ? "> " : "  ";
      String line = (margin + String.join(" │ ", pieces)).stripTrailing();
      lines.add(marked && color ? "\033[1;33m" + line + "\033[0m" : line);
    }
    return lines;
  }

  private List<String> wrap(@Nullable String text) {
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    int used = 0;
    for (int codePoint : plain(text == null ? "" : text).codePoints().toArray()) {
      int needed = columns(Character.toString(codePoint));
      if (used + needed > width) {
        pieces.add(piece.toString());
        piece.setLength(0);
        used = 0;
      }
      piece.appendCodePoint(codePoint);
      used += needed;
    }
    pieces.add(piece.toString());
    return pieces;
  }

  /** A control character would break the columns, or steer the terminal. */
  private static String plain(String text) {
    return text.replace('\t', ' ').replaceAll("\\p{Cc}", "\uFFFD");
  }

  private static int columns(String text) {
    return TextWidthBinding.columns(Engines.choose(null, Set.of()), text);
  }
}
