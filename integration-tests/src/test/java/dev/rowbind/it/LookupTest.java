package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.it.support.Feed;
import dev.rowbind.it.support.Flink;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.it.support.Shared;
import dev.rowbind.lookup.CachePolicy;
import dev.rowbind.lookup.HBaseLookupBuilder;
import dev.rowbind.lookup.HBaseReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookupTest extends OnHBase {
  private static final String JOIN = "Look up";

  @Family("f")
  public static final class Mutable {
    @RowKey public String id;
    public byte[] a;
  }

  /** Stores the even keys below 100, each with its number. */
  @BeforeEach
  void createTable() throws IOException {
    table.createSplit(List.of(Bytes.toBytes("k5")), "f", "g");
    table.putAll(
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    PlainTable.putOf(
                        Bytes.toBytes("k" + 2 * i), Map.of("f:a", Bytes.toBytes(2 * i))))
            .toList());
  }

  @Test
  void aLeftJoinKeepsTheOrderOfASingleSourceInAParallelJob() throws Exception {
    List<Integer> numbers = new Random(1).ints(20_000, 0, 3000).boxed().toList();

    SingleOutputStreamOperator<String> joined =
        leftJoin(lookup(), flink.environment(4).fromData(numbers).setParallelism(1));

    assertThat(joined.getParallelism()).isOne();
    assertThat(Flink.collect(joined)).isEqualTo(expected(numbers));
    assertThat(flink.metric(JOIN, "numLookupRequests")).isBetween(1L, 2000L);
  }

  @Test
  void anInnerJoinDropsWhatHasNoRowAndGivesAMappedResultItsType() throws Exception {
    DataStream<Item> joined =
        lookup()
            .build()
            .innerJoin(
                flink.environment(1).fromData(1, 2, 3, 4),
                n -> "k" + n,
                (n, item) -> item,
                Item.class);

    assertThat(joined.getType()).isEqualTo(ItemHBaseMapper.typeInfo());
    assertThat(Flink.collect(joined)).containsExactly(Item.of("k2", 2), Item.of("k4", 4));
  }

  @Test
  void aKeyedInputIsNotSortedInBatchMode() throws Exception {
    List<Integer> numbers = new Random(2).ints(500, 0, 100).boxed().toList();
    StreamExecutionEnvironment env =
        flink.environment(1).setRuntimeMode(RuntimeExecutionMode.BATCH);

    assertThat(
            Flink.collect(leftJoin(lookup(), env.fromData(numbers).keyBy(n -> n % 7, Types.INT))))
        .isEqualTo(expected(numbers));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void recordsKeepTheirTimestampsAndNoWatermarkOvertakesOne(boolean ordered) throws Exception {
    List<Integer> numbers = IntStream.range(0, 3000).boxed().toList();
    DataStream<Integer> input =
        flink
            .environment(1)
            .fromData(numbers)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Integer>forGenerator(context -> new AfterEachRecord())
                    .withTimestampAssigner((n, previous) -> n));

    List<Long> lags =
        Flink.collect(
            lookup()
                .setOrdered(ordered)
                .build()
                .leftJoin(input, n -> "k" + n, (n, item) -> n, Types.INT)
                .process(new Lag()));

    assertThat(lags).hasSize(3000).allMatch(lag -> ordered ? lag == 1 : lag >= 1);
  }

  @Test
  void aRecordThatWaitsIsSafeFromObjectReuse() throws Exception {
    StreamExecutionEnvironment env = flink.set("pipeline.object-reuse", "true").environment(1);
    int[] reused = new int[1];
    DataStream<int[]> input =
        env.fromSequence(0, 499)
            .map(
                n -> {
                  reused[0] = n.intValue();
                  return reused;
                });

    List<Integer> joined =
        Flink.collect(
            lookup()
                .build()
                .innerJoin(input, n -> "k" + n[0], (n, item) -> n[0] - item.a(), Types.INT));

    assertThat(joined).hasSize(50).containsOnly(0);
  }

  @Test
  void aNullOrEmptyKeyMatchesNothingAndCausesNoRequest() throws Exception {
    DataStream<Boolean> found =
        lookup()
            .build()
            .leftJoin(
                flink.environment(1).fromData(0, 1),
                n -> n == 0 ? null : "",
                (n, item) -> item != null,
                Types.BOOLEAN);

    assertThat(Flink.collect(found)).containsExactly(false, false);
    assertThat(flink.metric(JOIN, "numLookupRequests")).isZero();
  }

  @Test
  void retriedLookupsWithRepeatedKeysEachGetTheirOwnRow() throws Exception {
    hbase = hbase.withProperty("hbase.client.retries.number", "1");
    Shared<List<String>> joined = Shared.list();
    Feed<Integer> feed = startJoin(lookup().setMaxRetries(20), joined);
    List<Integer> numbers = List.of(2, 60, 2, 3, 60, 4, 2, 8);

    table.closeRegions();
    feed.send(numbers);
    eventually().until(() -> flink.metric(JOIN, "numLookupRetries") > 0);
    table.openRegions();

    eventually()
        .untilAsserted(() -> assertThat(List.copyOf(joined.get())).isEqualTo(expected(numbers)));
  }

  @Test
  void anOutageThatOutlastsTheRetriesIsAFailureAndNotAMissingRow() throws Exception {
    hbase = hbase.withProperty("hbase.client.retries.number", "1");
    Shared<List<String>> joined = Shared.list();
    Feed<Integer> feed = startJoin(lookup().setMaxRetries(2).setCache(CachePolicy.lru(10)), joined);

    table.closeRegions();
    feed.offer(List.of(2));

    assertThatThrownBy(flink.result()::get)
        .hasStackTraceContaining("Cannot read from table '" + table.name());
    assertThat(joined.get()).isEmpty();
    assertThat(flink.metric(JOIN, "numLookupRetries")).isEqualTo(2);
    assertThat(flink.metric(JOIN, "numLoadFailures")).isOne();
  }

  @Test
  void aLastingFaultIsNotRetried() throws Exception {
    Feed<Integer> feed = startJoin(lookup(), Shared.list());
    table.admin(admin -> admin.deleteColumnFamily(table.tableName(), Bytes.toBytes("g")));

    feed.offer(List.of(2));

    assertThatThrownBy(flink.result()::get)
        .hasStackTraceContaining("no longer has one of the declared families");
    assertThat(flink.metric(JOIN, "numLookupRetries")).isZero();
  }

  @Test
  void noCallerCanChangeACachedRow() throws Exception {
    try (HBaseReader<Mutable, String> reader =
        from(LookupTest_MutableHBaseLookup.builder(hbase))
            .setCache(CachePolicy.lru(10))
            .build()
            .open()) {
      for (int n : List.of(2, 4, 2)) {
        Mutable row = reader.get("k" + n).orElseThrow();
        assertThat(row).extracting("id", "a").containsExactly("k" + n, Bytes.toBytes(n));
        row.id = "changed";
        row.a[3] = 99;
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCacheServesWhatItHasReadAndMissingKeysOnRequest(boolean missingKeys) throws Exception {
    try (HBaseReader<Item, String> reader =
        lookup().setCache(CachePolicy.lru(10).withMissingKeys(missingKeys)).build().open()) {
      assertThat(List.of(reader.get("k1"), reader.get("k2")))
          .containsExactly(Optional.empty(), Optional.of(Item.of("k2", 2)));
      table.put("k1", "f:a", Bytes.toBytes(-1));
      table.put("k2", "f:a", Bytes.toBytes(-2));

      assertThat(reader.get("k1").isEmpty()).isEqualTo(missingKeys);
      assertThat(reader.get("k2")).contains(Item.of("k2", 2));
    }
  }

  @Test
  void theCacheSeesAChangeAfterItsTtl() throws Exception {
    try (HBaseReader<Item, String> reader =
        lookup().setCache(CachePolicy.lru(10, Duration.ofMillis(200))).build().open()) {
      assertThat(reader.get("k2")).contains(Item.of("k2", 2));
      table.put("k2", "f:a", Bytes.toBytes(-2));

      eventually().untilAsserted(() -> assertThat(reader.get("k2")).contains(Item.of("k2", -2)));
    }
  }

  @Test
  void theCacheKeepsToItsSizeAndReportsFlinksStandardMetrics() throws Exception {
    List<Integer> numbers = List.of(2, 2, 2, 4, 6, 8);

    assertThat(
            Flink.collect(
                leftJoin(
                    lookup().setCapacity(1).setCache(CachePolicy.lru(2)),
                    flink.environment(1).fromData(numbers))))
        .isEqualTo(expected(numbers));

    assertThat(
            Stream.of(
                    "hitCount",
                    "missCount",
                    "loadCount",
                    "numLoadFailures",
                    "numCachedRecords",
                    "numCachedBytes")
                .map(name -> flink.metric(JOIN, name)))
        .containsExactly(2L, 4L, 4L, 0L, 2L, 24L);
    assertThat(flink.metric(JOIN, "latestLoadTime")).isNotNegative();
  }

  @Test
  void aUnionThatFlinkWouldRebalanceIsRefusedWithTheWayOut() {
    StreamExecutionEnvironment env = flink.environment(2);
    DataStream<Integer> union =
        env.fromSequence(1, 2).map(Long::intValue).union(env.fromData(3).setParallelism(1));

    assertThatThrownBy(() -> leftJoin(lookup(), union))
        .hasMessageContaining(
            "Join each stream and take the union of the results, or call keyBy first");
    assertThat(leftJoin(lookup(), union.keyBy(n -> n, Types.INT)).getParallelism()).isEqualTo(2);
  }

  private HBaseLookupBuilder<Item, String> lookup() {
    return from(ItemHBaseLookup.builder(hbase));
  }

  private Feed<Integer> startJoin(
      HBaseLookupBuilder<Item, String> lookup, Shared<List<String>> results) throws Exception {
    StreamExecutionEnvironment env = flink.environment(1);
    Feed<Integer> feed = new Feed<>();
    leftJoin(lookup, feed.into(env, Types.INT)).map(result -> results.get().add(result));
    flink.start(env);
    feed.send(List.of());
    return feed;
  }

  private static SingleOutputStreamOperator<String> leftJoin(
      HBaseLookupBuilder<Item, String> lookup, DataStream<Integer> numbers) {
    return lookup
        .build()
        .leftJoin(
            numbers,
            n -> "k" + n,
            (n, item) -> n + "=" + (item == null ? null : item.a()),
            String.class);
  }

  private static List<String> expected(List<Integer> numbers) {
    return numbers.stream().map(n -> n + "=" + (n < 100 && n % 2 == 0 ? n : null)).toList();
  }

  private static final class AfterEachRecord implements WatermarkGenerator<Integer> {
    @Override
    public void onEvent(Integer event, long timestamp, WatermarkOutput output) {
      output.emitWatermark(new Watermark(timestamp));
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
  }

  /** Gives the distance from each record back to the watermark. */
  private static final class Lag extends ProcessFunction<Integer, Long> {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement(Integer number, Context context, Collector<Long> out) {
      assertThat(context.timestamp()).isEqualTo(number.longValue());
      out.collect(number - Math.max(-1, context.timerService().currentWatermark()));
    }
  }
}
