package dev.rowbind.lookup;

import java.util.concurrent.TimeUnit;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;

/** How a cache's loads have gone. Any thread may note one. */
final class LoadStats {
  final Counter loads = new ThreadSafeSimpleCounter();
  final Counter failures = new ThreadSafeSimpleCounter();
  private volatile long latestMillis;

  void loaded(int count, long startNanos) {
    latestMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    loads.inc(count);
  }

  long latestMillis() {
    return latestMillis;
  }
}
