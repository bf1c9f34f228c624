package dev.rowbind.benchmarks;

import com.flipkart.hbaseobjectmapper.Family;
import com.flipkart.hbaseobjectmapper.HBColumn;
import com.flipkart.hbaseobjectmapper.HBObjectMapper;
import com.flipkart.hbaseobjectmapper.HBRecord;
import com.flipkart.hbaseobjectmapper.HBTable;
import dev.rowbind.client.DecoderAccess;
import dev.rowbind.sink.EncoderAccess;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.connector.hbase.util.HBaseSerde;
import org.apache.flink.connector.hbase.util.HBaseTableSchema;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Result;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Turns HBase's results into rows of six columns, and those into a batch of puts. */
@State(Scope.Thread)
@OperationsPerInvocation(CodecBenchmark.ROWS)
public class CodecBenchmark {
  static final int ROWS = 100;

  private final List<Result> results =
      IntStream.range(100_000, 100_000 + ROWS)
          .mapToObj(n -> PlainClient.put(Rows.Six.of(Shape.SIX.key(n), n)))
          .map(
              put ->
                  Result.create(
                      put.getFamilyCellMap().values().stream().flatMap(List::stream).toList()))
          .toList();
  private final Function<List<Rows.Six>, ?> encoder =
      EncoderAccess.of(Rows_SixHBaseMapper.INSTANCE);
  private final Function<Result, Rows.Six> decoder = DecoderAccess.of(Rows_SixHBaseMapper.INSTANCE);
  private final HBaseSerde serde =
      new HBaseSerde(HBaseTableSchema.fromDataType(Rows_SixHBaseTable.dataType()), "null");
  private final HBObjectMapper objectMapper = new HBObjectMapper();

  /** The row as Flipkart's mapper takes it. */
  @HBTable(
      name = "t",
      families = {@Family(name = "f1"), @Family(name = "f2"), @Family(name = "f3")})
  public static final class Reflected implements HBRecord<String> {
    private static final long serialVersionUID = 1L;

    String id = "";

    @HBColumn(family = "f1", column = "q1")
    @Nullable Integer q1;

    @HBColumn(family = "f2", column = "q2")
    @Nullable String q2;

    @HBColumn(family = "f2", column = "q3")
    @Nullable Long q3;

    @HBColumn(family = "f3", column = "q4")
    @Nullable Double q4;

    @HBColumn(family = "f3", column = "q5")
    @Nullable Boolean q5;

    @HBColumn(family = "f3", column = "q6")
    @Nullable String q6;

    @Override
    public String composeRowKey() {
      return id;
    }

    @Override
    public void parseRowKey(String key) {
      id = key;
    }
  }

  static void run(Report report) throws RunnerException {
    for (RunResult run :
        new Runner(
                new OptionsBuilder()
                    .include(CodecBenchmark.class.getName())
                    .forks(1)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .warmupIterations(3)
                    .warmupTime(TimeValue.seconds(1))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.seconds(1))
                    .build())
            .run()) {
      report.note(
          "Encoding and decoding a row, %s: %,.0f ±%,.0f a second."
              .formatted(
                  run.getPrimaryResult().getLabel(),
                  run.getPrimaryResult().getScore(),
                  run.getPrimaryResult().getScoreError()));
    }
  }

  /** Rowbind's generated mapper, with the sink's checks of each record. */
  @Benchmark
  public void rowbind(Blackhole out) {
    out.consume(encoder.apply(results.stream().map(decoder).toList()));
  }

  /** Apache's {@code HBaseSerde}, whose rows keep their text undecoded. */
  @Benchmark
  public void apache(Blackhole out) {
    out.consume(
        results.stream()
            .map(serde::convertToNewRow)
            .map(row -> serde.createPutMutation(row, HConstants.LATEST_TIMESTAMP, null))
            .toList());
  }

  /** Flipkart's mapper. */
  @Benchmark
  public void flipkart(Blackhole out) {
    out.consume(
        results.stream()
            .map(
                result ->
                    objectMapper.writeValueAsPut(objectMapper.readValue(result, Reflected.class)))
            .toList());
  }
}
