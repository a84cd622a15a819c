package dev.gyre.engine.v8;

import dev.gyre.engine.EngineFactory;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Feature;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** V8, where the build has put it: see {@link Home}. */
public final class V8Provider implements EngineProvider {
  @Override
  public String name() {
    return "v8";
  }

  @Override
  public int rank() {
    return 1;
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.LIMITS, Feature.INSPECTOR);
  }

  @Override
  public @Nullable String obstacle() {
    return Home.obstacle();
  }

  @Override
  public String describe() {
    return "V8 13.6";
  }

  @Override
  public void prepareProcess() {
    HeadStart.give();
  }

  @Override
  public EngineFactory separate() {
    return new V8Factory(this, /* sharesCode= */ false);
  }

  @Override
  public EngineFactory sharing() {
    return new V8Factory(this, /* sharesCode= */ true);
  }

  @Override
  public @Nullable Path packages() {
    return Home.packages();
  }

  @Override
  public boolean isWide(int codePoint) {
    return Request.IS_WIDE.send(0, codePoint) != 0;
  }
}
