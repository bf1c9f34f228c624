package dev.rowbind.sink;

import dev.rowbind.client.TableAccess;
import dev.rowbind.client.TableClient;
import dev.rowbind.client.TableLineage;
import dev.rowbind.schema.BadRecordPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.streaming.api.connector.sink2.SupportsPreWriteTopology;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.lineage.LineageVertex;
import org.apache.flink.streaming.api.lineage.LineageVertexProvider;

/**
 * The sink as Flink sees it: an optional shuffle, and a writer for each subtask.
 *
 * @param plannedForOneSubtask set while the job is planned, if that is why there is no shuffle
 */
record HBaseSink<T>(
    TableAccess table,
    ChangeRules<T> rules,
    BufferLimits limits,
    WallClock wallClock,
    Duration clockAllowance,
    Partitioning partitioning,
    BadRecordPolicy<? super T> badRecords,
    AtomicBoolean plannedForOneSubtask)
    implements Sink<T>, SupportsPreWriteTopology<T>, LineageVertexProvider {

  @Override
  public DataStream<T> addPreWriteTopology(DataStream<T> input) {
    boolean shuffle =
        switch (partitioning) {
          case AUTOMATIC -> !KeyShuffle.staysAtOneSubtask(this, input);
          case ALWAYS -> true;
          case ALREADY_BY_KEY -> false;
        };
    if (!shuffle && partitioning == Partitioning.AUTOMATIC) {
      plannedForOneSubtask.set(true);
    }
    return shuffle ? new KeyShuffle<>(table.layout(), rules).apply(input) : input;
  }

  @Override
  public SinkWriter<T> createWriter(WriterInitContext context) throws IOException {
    // The clock comes first, so that its allowance runs out while the client connects.
    StampClock clock = new StampClock(wallClock, clockAllowance);
    return new HBaseWriter<>(this, TableClient.open(table), clock, context);
  }

  @Override
  public LineageVertex getLineageVertex() {
    return TableLineage.of(table);
  }

  @Override
  public String toString() {
    return "Rowbind sink to " + table;
  }
}
