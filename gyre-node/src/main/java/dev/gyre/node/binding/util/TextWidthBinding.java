package dev.gyre.node.binding.util;

import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.text.Normalizer;

/** How many columns text takes on a terminal, by the Unicode tables that come with the engine. */
public final class TextWidthBinding implements Binding {
  private static final int SOFT_HYPHEN = 0xAD;

  private final EngineProvider tables;

  public TextWidthBinding(NodeInstance node) {
    tables = node.provider();
  }

  @Override
  public void define(Exports exports) {
    exports.function("columns", args -> columns(tables, args.string(0)));
  }

  /** The columns of text that has no escape sequences. */
  public static int columns(EngineProvider tables, String text) {
    String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
    return composed.codePoints().map(c -> tables.isWide(c) ? 2 : columnsOfNarrow(c)).sum();
  }

  private static int columnsOfNarrow(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL, Character.ENCLOSING_MARK, Character.NON_SPACING_MARK -> 0;
      case Character.FORMAT -> codePoint == SOFT_HYPHEN ? 1 : 0;
      default -> 1;
    };
  }
}
