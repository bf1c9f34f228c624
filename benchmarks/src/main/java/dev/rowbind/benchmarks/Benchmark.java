package dev.rowbind.benchmarks;

import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.testkit.LocalHBase;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.util.Bytes;

/** Times inserts and uncached lookups, checks their results, and prints rows a second. */
public final class Benchmark {
  private static final int ROWS = 1_000_000;
  private static final int ROUNDS = 3;

  private final Connection connection;
  private final Admin admin;
  private final PlainClient plain;
  private final TypedJobs typed;
  private int tables;

  private interface Trial {
    /** Returns the rows a second. */
    double run() throws Exception;
  }

  private interface Insert {
    void into(TableName table, int rows) throws Exception;
  }

  private Benchmark(LocalHBase hbase, PlainClient plain) throws IOException {
    this.connection = hbase.connection();
    this.admin = connection.getAdmin();
    this.plain = plain;
    this.typed = new TypedJobs(HBaseEndpoint.zookeeper(hbase.quorum()));
  }

  /** Runs the benchmark. */
  public static void main(String[] args) throws Exception {
    try (LocalHBase hbase = LocalHBase.start();
        PlainClient plain = new PlainClient(hbase.quorum())) {
      Benchmark benchmark = new Benchmark(hbase, plain);
      compare(
          "insert",
          () -> benchmark.insert(plain::insert),
          () -> benchmark.insert(benchmark.typed::insert));
      benchmark.lookUps(DataBlockEncoding.ROW_INDEX_V1, ROWS);
      benchmark.lookUps(DataBlockEncoding.NONE, ROWS / 4);
    }
  }

  private static void compare(String work, Trial plain, Trial rowbind) throws Exception {
    double[][] rates = new double[2][ROUNDS];
    for (int round = -1; round < ROUNDS; round++) {
      // The first round warms both up.
      rates[0][Math.max(0, round)] = plain.run();
      rates[1][Math.max(0, round)] = rowbind.run();
    }
    Stream.of(rates).forEach(Arrays::sort);
    System.out.printf(
        "%s: plain %s, Rowbind %s, %.0f%%%n",
        work,
        spread(rates[0]),
        spread(rates[1]),
        100 * rates[1][ROUNDS / 2] / rates[0][ROUNDS / 2]);
  }

  private double insert(Insert contender) throws Exception {
    TableName name = create(DataBlockEncoding.NONE);
    long start = System.nanoTime();
    contender.into(name, ROWS);
    double rate = rate(ROWS, start);
    long sum = 0;
    try (Table table = connection.getTable(name);
        ResultScanner rows = table.getScanner(new Scan().setCacheBlocks(false))) {
      for (Result row : rows) {
        sum += PlainClient.decode(row).q3();
      }
    }
    check(sum, ROWS);
    admin.disableTable(name);
    admin.deleteTable(name);
    return rate;
  }

  private void lookUps(DataBlockEncoding encoding, int keys) throws Exception {
    TableName name = create(encoding);
    plain.insert(name, keys);
    // Flushes, where Admin.flush can hang after a heavy load.
    admin.disableTable(name);
    admin.enableTable(name);
    compare(
        "lookup, " + encoding,
        () -> lookUp(() -> plain.lookUp(name, keys, keys), keys),
        () -> lookUp(() -> typed.lookUp(name, keys, keys), keys));
  }

  private static double lookUp(Callable<Long> contender, int keys) throws Exception {
    long start = System.nanoTime();
    check(contender.call(), keys);
    return rate(keys, start);
  }

  private TableName create(DataBlockEncoding encoding) throws IOException {
    TableName name = TableName.valueOf("bench" + ++tables);
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(name);
    for (String family : WideHBaseMapper.INSTANCE.layout().families()) {
      table.setColumnFamily(
          ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(family))
              .setDataBlockEncoding(encoding)
              .build());
    }
    admin.createTable(table.build(), Bytes.toByteArrays(new String[] {"4", "8", "c"}));
    return name;
  }

  private static void check(long sum, int rows) {
    if (sum != LongStream.range(0, rows).map(n -> n * 31).sum()) {
      throw new IllegalStateException("Rows are missing or wrong");
    }
  }

  private static double rate(int rows, long startNanos) {
    return rows * 1e9 / (System.nanoTime() - startNanos);
  }

  private static String spread(double[] sorted) {
    return "%,.0f (%,.0f to %,.0f)".formatted(sorted[ROUNDS / 2], sorted[0], sorted[ROUNDS - 1]);
  }
}
