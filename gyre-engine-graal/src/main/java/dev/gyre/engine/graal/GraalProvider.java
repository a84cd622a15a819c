package dev.gyre.engine.graal;

import com.oracle.truffle.api.Truffle;
import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Feature;
import java.util.Set;
import org.graalvm.shadowed.com.ibm.icu.lang.UCharacter;
import org.graalvm.shadowed.com.ibm.icu.lang.UProperty;
import org.jspecify.annotations.Nullable;

/** GraalJS: it needs no native code, runs on JDK 17, and can report each statement. */
public final class GraalProvider implements EngineProvider {
  @Override
  public String name() {
    return "graal";
  }

  @Override
  public int rank() {
    return 2;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.SLOW_AWAIT, Feature.STEPPING, Feature.OWN_TIME_ZONE);
  }

  @Override
  public @Nullable String obstacle() {
    return null;
  }

  @Override
  public String describe() {
    return "GraalJS with JIT "
        + (Truffle.getRuntime().getName().equals("Interpreted") ? "off" : "on");
  }

  @Override
  public void prepareProcess() {
    GraalInternals.holdCompiler();
  }

  @Override
  public EngineFactory separate() {
    return new GraalFactory(this, /* sharesCode= */ false);
  }

  @Override
  public EngineFactory sharing() {
    MergedJar.check();
    return new GraalFactory(this, /* sharesCode= */ true);
  }

  @Override
  public boolean isWide(int codePoint) {
    int width = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.FULLWIDTH
        || width == UCharacter.EastAsianWidth.WIDE
        || UCharacter.hasBinaryProperty(codePoint, UProperty.EMOJI_PRESENTATION);
  }
}
