package dev.gyre.node.binding.util;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** The histograms of {@code perf_hooks}. Values cross as doubles. */
public final class HistogramBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("create", HistogramBinding::create);
    exports.action("record", args -> of(args).recordValue(args.int64(1)));
    exports.action("add", args -> of(args).add(args.handle(1, Histogram.class)));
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
    return args.handle(0, Histogram.class);
  }

  /** It grows as values come, rather than taking room for the highest at once. */
  private static Histogram create(Args args) {
    long lowest = args.int64(0);
    var histogram = new Histogram(lowest, 2 * lowest, args.int32(1));
    histogram.setAutoResize(true);
    return histogram;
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
