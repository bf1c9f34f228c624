package dev.rowbind.cluster;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.lookup.CachePolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.spi.ToolProvider;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Preconditions;

/**
 * What the tests submit with {@code flink run}. The first argument is the job, and then come the
 * quorum and the table.
 */
public final class Jobs {
  static final int CHANGES = 30_000;

  @Family("f")
  record Entry(@RowKey int id, long number) {
    /** Keys come and go, and every fifth change is a delete. */
    static Entry of(long n) {
      return new Entry((int) (n / 8) + new SplittableRandom(n).nextInt(40), n);
    }

    boolean isDelete() {
      return new SplittableRandom(~number).nextInt(5) == 0;
    }
  }

  private Jobs() {}

  public static void main(String[] args) throws Exception {
    HBaseEndpoint hbase = HBaseEndpoint.zookeeper(args[1]);
    switch (args[0]) {
      case "changelog" -> changelog(hbase, args[2]);
      case "repeat" -> {
        for (int job = 0; job < Integer.parseInt(args[3]); job++) {
          everything(hbase, args[2]);
        }
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Returns a jar of these classes alone, as a user's thin job jar is. */
  static Path jar(Path folder) throws IOException {
    Path jar = folder.resolve("jobs.jar");
    Preconditions.checkState(
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-cfe",
                    jar.toString(),
                    Jobs.class.getName(),
                    "-C",
                    "target/test-classes",
                    "dev")
            == 0);
    return jar;
  }

  private static void changelog(HBaseEndpoint hbase, String table) throws Exception {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.fromSequence(0, CHANGES - 1)
        .uid("numbers")
        .setParallelism(1)
        .map(
            n -> {
              LockSupport.parkNanos(500_000);
              return Entry.of(n);
            },
            Jobs_EntryHBaseMapper.typeInfo())
        .uid("entries")
        .setParallelism(1)
        .sinkTo(
            Jobs_EntryHBaseSink.builder(hbase)
                .setTable(table)
                .setDeleteWhen(Entry::isDelete)
                .setBufferRows(50)
                .build())
        .uid("sink");
    env.execute();
  }

  private static void everything(HBaseEndpoint hbase, String table) throws Exception {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    DataStream<Entry> rows =
        env.fromSource(
            Jobs_EntryHBaseSource.builder(hbase).setTable(table).build(),
            WatermarkStrategy.noWatermarks(),
            "scan");
    for (CachePolicy cache :
        List.of(
            CachePolicy.lru(10), CachePolicy.wholeTable().withReloadEvery(Duration.ofHours(1)))) {
      rows =
          Jobs_EntryHBaseLookup.builder(hbase)
              .setTable(table)
              .setCache(cache)
              .build()
              .innerJoin(
                  rows, Entry::id, (in, row) -> new Entry(row.id, in.number + 1), Entry.class);
    }
    rows.sinkTo(
        Jobs_EntryHBaseSink.builder(hbase)
            .setTable(table)
            .setClockAllowance(Duration.ofMillis(1))
            .build());
    env.execute();
  }
}
