package dev.gyre.node.binding.graal;

import dev.gyre.node.engine.Exports;
import dev.gyre.node.runtime.Binding;
import java.text.Normalizer;
import org.graalvm.shadowed.com.ibm.icu.lang.UCharacter;
import org.graalvm.shadowed.com.ibm.icu.lang.UProperty;

/** How many columns text takes on a terminal, by the Unicode tables that come with the engine. */
public final class TextWidthBinding implements Binding {
  private static final int SOFT_HYPHEN = 0xAD;

  @Override
  public void define(Exports exports) {
    exports.function("columns", args -> columns(args.string(0)));
  }

  /** The columns of text that has no escape sequences. */
  public static int columns(String text) {
    String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
    return composed.codePoints().map(TextWidthBinding::columnsOfCharacter).sum();
  }

  private static int columnsOfCharacter(int codePoint) {
    int width = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
    if (width == UCharacter.EastAsianWidth.FULLWIDTH
        || width == UCharacter.EastAsianWidth.WIDE
        || UCharacter.hasBinaryProperty(codePoint, UProperty.EMOJI_PRESENTATION)) {
      return 2;
    }
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL, Character.ENCLOSING_MARK, Character.NON_SPACING_MARK -> 0;
      case Character.FORMAT -> codePoint == SOFT_HYPHEN ? 1 : 0;
      default -> 1;
    };
  }
}
