package dev.rowbind.benchmarks;

import dev.rowbind.client.HBaseEndpoint;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.hadoop.hbase.TableName;

/** Whole Flink jobs on Rowbind's typed API, at parallelism 1 and with its defaults. */
record TypedJobs(HBaseEndpoint hbase) {
  private static final LongAdder SUM = new LongAdder();

  void insert(TableName table, int rows) throws Exception {
    StreamExecutionEnvironment env = environment();
    env.fromSequence(0, rows - 1)
        .map(Wide::number, WideHBaseMapper.typeInfo())
        .sinkTo(WideHBaseSink.builder(hbase).setTable(table.getNameAsString()).build());
    env.execute();
  }

  /** Returns the sum of q3 over the rows. */
  long lookUp(TableName table, int keys, int tableRows) throws Exception {
    StreamExecutionEnvironment env = environment();
    WideHBaseLookup.builder(hbase)
        .setTable(table.getNameAsString())
        .build()
        .innerJoin(
            env.fromSequence(0, keys - 1),
            n -> Wide.key(n % tableRows),
            (n, row) -> row,
            Wide.class)
        .filter(
            row -> {
              SUM.add(row.q3());
              return false;
            });
    env.execute();
    return SUM.sumThenReset();
  }

  private static StreamExecutionEnvironment environment() {
    return StreamExecutionEnvironment.createLocalEnvironment(
        1,
        Configuration.fromMap(
            Map.of(
                "rest.bind-address",
                "localhost",
                "jobmanager.bind-host",
                "localhost",
                "taskmanager.bind-host",
                "localhost")));
  }
}
