package dev.rowbind.lookup;

import java.util.concurrent.TimeUnit;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;

/** Flink's standard metrics of a lookup cache, in the group {@code cache}. */
final class CacheMetrics {
  private final MetricGroup group;
  private final Counter hits;
  private final Counter misses;
  private final Counter loads;
  private final Counter loadFailures;
  private volatile long latestLoadMillis;

  CacheMetrics(MetricGroup parent) {
    group = parent.addGroup("cache");
    hits = group.counter("hitCount");
    misses = group.counter("missCount");
    loads = group.counter("loadCount", new ThreadSafeSimpleCounter());
    loadFailures = group.counter("numLoadFailures", new ThreadSafeSimpleCounter());
    group.gauge("latestLoadTime", () -> latestLoadMillis);
  }

  void measureSize(Gauge<Long> records, Gauge<Long> bytes) {
    group.gauge("numCachedRecords", records);
    group.gauge("numCachedBytes", bytes);
  }

  void lookedUp(boolean hit) {
    (hit ? hits : misses).inc();
  }

  void loaded(int count, long startNanos) {
    loads.inc(count);
    latestLoadMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }

  void loadFailed(int count) {
    loadFailures.inc(count);
  }
}
