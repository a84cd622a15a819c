package dev.gyre.node.binding.util;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.Ledger;
import dev.gyre.engine.Weighty;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** The histograms of {@code perf_hooks}. Values cross as doubles. */
public final class HistogramBinding implements Binding {
  private record Held(Histogram histogram) implements Weighty {
    @Override
    public long heldBytes() {
      return histogram.getEstimatedFootprintInBytes();
    }
  }

  private final Ledger ledger;

  public HistogramBinding(NodeInstance node) {
    ledger = node.ledger();
  }

  @Override
  public void define(Exports exports) {
    exports.function("create", HistogramBinding::create);
    exports.action("record", args -> grow(of(args), it -> it.recordValue(args.int64(1))));
    exports.action(
        "add", args -> grow(of(args), it -> it.add(args.handle(1, Held.class).histogram())));
    exports.action("reset", args -> of(args).reset());
    exports.function("count", args -> of(args).getTotalCount());
    exports.function("min", args -> of(args).getMinValue());
    exports.function("max", args -> of(args).getMaxValue());
    exports.function("mean", args -> of(args).getMean());
    exports.function("stddev", args -> of(args).getStdDeviation());
    exports.function("percentile", args -> of(args).getValueAtPercentile(args.number(1)));
    exports.function("percentiles", args -> percentiles(of(args)));
  }

  private static Histogram of(Args args) {
    return args.handle(0, Held.class).histogram();
  }

  private void grow(Histogram histogram, Consumer<Histogram> change) {
    int before = histogram.getEstimatedFootprintInBytes();
    change.accept(histogram);
    ledger.note((long) histogram.getEstimatedFootprintInBytes() - before);
  }

  /** It grows as values come, rather than taking room for the highest at once. */
  private static Held create(Args args) {
    long lowest = args.int64(0);
    var histogram = new Histogram(lowest, 2 * lowest, args.int32(1));
    histogram.setAutoResize(true);
    return new Held(histogram);
  }

  private static List<List<Number>> percentiles(Histogram histogram) {
    List<List<Number>> steps = new ArrayList<>();
    for (HistogramIterationValue step : histogram.percentiles(1)) {
      long value = histogram.lowestEquivalentValue(step.getValueIteratedTo());
      steps.add(List.of(step.getPercentileLevelIteratedTo(), value));
    }
    return steps;
  }
}
