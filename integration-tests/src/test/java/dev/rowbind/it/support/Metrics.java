package dev.rowbind.it.support;

import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Meter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** A reporter that keeps operators' metrics, also after their job has ended. */
public final class Metrics implements MetricReporterFactory {
  private static final Queue<Reported> ALL = new ConcurrentLinkedQueue<>();

  private record Reported(String owner, String operator, String name, Metric metric) {}

  @Override
  public MetricReporter createMetricReporter(Properties properties) {
    return new MetricReporter() {
      @Override
      public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        String operator = group.getAllVariables().get("<operator_name>");
        if (operator != null) {
          ALL.add(new Reported(properties.getProperty("owner"), operator, name, metric));
        }
      }

      @Override
      public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

      @Override
      public void open(MetricConfig config) {}

      @Override
      public void close() {}
    };
  }

  /** Returns -1 if there is no such metric. */
  static long sum(String owner, String operator, String name) {
    return ALL.stream()
        .filter(
            one ->
                one.owner.equals(owner) && one.operator.contains(operator) && one.name.equals(name))
        .mapToLong(one -> value(one.metric))
        .reduce(Long::sum)
        .orElse(-1);
  }

  static void forget(String owner) {
    ALL.removeIf(one -> one.owner.equals(owner));
  }

  private static long value(Metric metric) {
    if (metric instanceof Gauge<?> gauge) {
      return ((Number) gauge.getValue()).longValue();
    }
    return metric instanceof Meter meter ? meter.getCount() : ((Counter) metric).getCount();
  }
}
