package dev.rowbind.it.support;

import static org.awaitility.Awaitility.await;

import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.lookup.HBaseLookupBuilder;
import dev.rowbind.lookup.HBaseReader;
import dev.rowbind.schema.types.ObjectType;
import dev.rowbind.sink.HBaseSinkBuilder;
import dev.rowbind.source.HBaseSourceBuilder;
import dev.rowbind.testkit.LocalHBase;
import dev.rowbind.testkit.LocalHBaseExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test with a real HBase, a table name of its own, and a real Flink to run jobs on. */
@ExtendWith(LocalHBaseExtension.class)
public abstract class OnHBase {
  protected LocalHBase server;
  protected HBaseEndpoint hbase;
  protected PlainTable table;
  protected final Flink flink = new Flink();

  @BeforeEach
  void connect(LocalHBase shared) {
    use(shared);
  }

  /** Switches to a server of the test's own. */
  protected void use(LocalHBase local) {
    server = local;
    hbase = HBaseEndpoint.zookeeper(local.quorum());
    table = new PlainTable(local);
  }

  @AfterEach
  void stopJobs() {
    flink.close();
  }

  /**
   * Points a sink at the test's table. All jobs here share one clock, so they need not wait long.
   */
  protected <T> HBaseSinkBuilder<T> into(HBaseSinkBuilder<T> sink) {
    return sink.setTable(table.name()).setClockAllowance(Duration.ofMillis(50));
  }

  protected <T, K> HBaseLookupBuilder<T, K> from(HBaseLookupBuilder<T, K> lookup) {
    return lookup.setTable(table.name());
  }

  /** Runs a job that sends the elements to a sink, at parallelism 1. */
  protected <T> void write(HBaseSinkBuilder<T> sink, Class<T> type, List<T> elements)
      throws Exception {
    StreamExecutionEnvironment env = flink.environment(1);
    Feed.all(env, elements, ObjectType.typeInfoOf(type)).sinkTo(sink.build());
    env.execute();
  }

  /** Starts a job that sends what it is fed to a sink, at parallelism 1. */
  protected <T> Feed<T> start(HBaseSinkBuilder<T> sink, Class<T> type) throws Exception {
    StreamExecutionEnvironment env = flink.environment(1);
    Feed<T> feed = new Feed<>();
    feed.into(env, ObjectType.typeInfoOf(type)).sinkTo(sink.build());
    flink.start(env);
    return feed;
  }

  protected <T, K> HBaseSourceBuilder<T, K> from(HBaseSourceBuilder<T, K> source) {
    return source.setTable(table.name());
  }

  /** Runs a job that reads a source to its end. */
  protected <T> List<T> scan(HBaseSourceBuilder<T, ?> source, int parallelism) throws Exception {
    return Flink.collect(
        flink
            .environment(parallelism)
            .fromSource(source.build(), WatermarkStrategy.noWatermarks(), "scan"));
  }

  /** Looks keys up with the blocking reader; a missing row is null. */
  protected static <T, K> List<T> read(HBaseLookupBuilder<T, K> lookup, List<K> keys)
      throws Exception {
    List<T> rows = new ArrayList<>();
    try (HBaseReader<T, K> reader = lookup.build().open()) {
      for (K key : keys) {
        rows.add(reader.get(key).orElse(null));
      }
    }
    return rows;
  }

  public static org.awaitility.core.ConditionFactory eventually() {
    return await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60));
  }
}
