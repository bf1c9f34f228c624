package dev.rowbind.sink;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.groups.SinkWriterMetricGroup;

/** Flink's standard metrics of a sink. Its counters may be touched on the task's thread only. */
final class SinkMetrics {
  private final Counter records;
  private final Counter bytes;
  private volatile long sendMillis;

  SinkMetrics(SinkWriterMetricGroup group) {
    this.records = group.getNumRecordsSendCounter();
    this.bytes = group.getNumBytesSendCounter();
    group.setCurrentSendTimeGauge(() -> sendMillis);
  }

  void stored(int recordCount, long byteCount, long millis) {
    records.inc(recordCount);
    bytes.inc(byteCount);
    sendMillis = millis;
  }
}
