package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.rowbind.annotations.Decimal;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.it.support.Feed;
import dev.rowbind.it.support.Flink;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.Shared;
import dev.rowbind.lookup.HBaseLookupBuilder;
import dev.rowbind.schema.BadRecordPolicy;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadRecordsTest extends OnHBase {
  @Family("f")
  record Price(@RowKey String id, @Decimal(precision = 4, scale = 2) BigDecimal a, int b) {}

  @BeforeEach
  void createTable() throws IOException {
    table.create("f", "g");
  }

  static Stream<Arguments> unwritable() {
    return Stream.of(
        arguments(Change.upsert("", 1), "key 'id': the row key is empty"),
        arguments(Change.upsert(null, 1), "key 'id': the row key is null"),
        arguments(Change.delete(null), "key 'id': the row key is null"),
        arguments(Change.upsert("k".repeat(32_767), 1), "the row key has 32767 bytes"),
        arguments(new Change("k", false, 0, null), "is not a delete, yet has no record"),
        arguments(
            Change.upsert("k", 1, 1, "x".repeat(10 << 20)),
            "row 'k', column 'g:text': the cell has 10485790 bytes"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("unwritable")
  void anUnwritableRecordFailsTheJobByName(Change change, String message) {
    StreamExecutionEnvironment env = flink.environment(2);
    Shared<Change> shared = new Shared<>(change);
    Feed.all(env, List.of(1), Types.INT)
        .map(n -> shared.get(), ChangeHBaseMapper.typeInfo())
        .setParallelism(1)
        .sinkTo(into(Change.sink(hbase)).build());

    assertThatThrownBy(env::execute)
        .hasStackTraceContaining("Bad record in table '" + table.name() + "'")
        .hasStackTraceContaining(message)
        .hasStackTraceContaining("setBadRecordPolicy");
  }

  @Test
  void theLargestKeyAndCellThatPassAreOnesThatHBaseTakes() throws Exception {
    String key = "k".repeat(32_767 - 16 - table.name().length());
    Item large = new Item("k", null, null, "x".repeat((10 << 20) - 30));
    Shared<List<Item>> items = new Shared<>(List.of(Item.of(key, 1), large));
    StreamExecutionEnvironment env = flink.environment(1);
    env.fromSequence(0, 1)
        .map(n -> items.get().get(n.intValue()), ItemHBaseMapper.typeInfo())
        .sinkTo(into(ItemHBaseSink.builder(hbase)).build());
    env.execute();

    assertThat(read(from(ItemHBaseLookup.builder(hbase)), List.of(key, "k")))
        .isEqualTo(items.get());
  }

  @Test
  void badTimestampsAndTtlsAreBadRecords() throws Exception {
    Shared<List<String>> problems = Shared.list();

    write(
        into(ItemHBaseSink.builder(hbase))
            .setTimestamp(item -> item.a() == null ? null : Instant.ofEpochMilli(item.a()))
            .setTtl(item -> item.b() == null ? null : Duration.ofMillis(item.b()))
            .setBadRecordPolicy((item, problem) -> problems.get().add(problem.getMessage())),
        Item.class,
        List.of(
            new Item("1", null, null, "x"),
            new Item("2", 0, null, "x"),
            new Item("3", 1, 0, "x"),
            new Item("4", 1, null, "x")));

    assertThat(problems.get())
        .satisfiesExactly(
            first -> assertThat(first).contains("row '1': the timestamp is null"),
            second -> assertThat(second).contains("row '2': the timestamp is 1970-01-01T00:00:00Z"),
            third -> assertThat(third).contains("row '3': the TTL is PT0S"));
    assertThat(table.rows()).containsOnlyKeys("4");
  }

  @Test
  void oneInAThousandIsSkippedAndCounted() throws Exception {
    write(
        into(ItemHBaseSink.builder(hbase)).setBadRecordPolicy(BadRecordPolicy.skip()),
        Item.class,
        thousandWithOneBad());

    assertThat(table.rows()).hasSize(999);
    assertThat(flink.metric("Writer", "numRecordsOutErrors")).isOne();
  }

  @Test
  void oneInAThousandIsHandedOver() throws Exception {
    Shared<List<Item>> handled = Shared.list();

    write(
        into(ItemHBaseSink.builder(hbase))
            .setBadRecordPolicy((item, problem) -> handled.get().add(item)),
        Item.class,
        thousandWithOneBad());

    assertThat(table.rows()).hasSize(999);
    assertThat(handled.get()).containsExactly(Item.of("", 500));
  }

  @Test
  void aCellThatDoesNotDecodeFailsALookupByName() throws Exception {
    table.put("wide", "f:a", Bytes.toBytes(42L));
    table.put(
        Bytes.toBytes("big"),
        Map.of("f:a", Bytes.toBytes(new BigDecimal("12345.67")), "f:b", Bytes.toBytes(1)));
    table.put("absent", "f:a", Bytes.toBytes(BigDecimal.ONE));
    HBaseLookupBuilder<Price, String> prices = from(BadRecordsTest_PriceHBaseLookup.builder(hbase));

    assertThatThrownBy(() -> join(from(ItemHBaseLookup.builder(hbase)), "wide"))
        .hasStackTraceContaining(
            "table '"
                + table.name()
                + "', row 'wide', column 'f:a': found 8 bytes where INT takes 4");
    assertThatThrownBy(() -> read(prices, List.of("big")))
        .hasMessageContaining(
            "row 'big', column 'f:a': the number has more digits before the point");
    assertThatThrownBy(() -> read(prices, List.of("absent")))
        .hasMessageContaining("row 'absent', column 'f:b': the column has no value");
  }

  @Test
  void aLookupCanHandABadRowOverAndGoOn() throws Exception {
    table.put("bad", "f:a", Bytes.toBytes(42L));
    table.put("good", "f:a", Bytes.toBytes(42));
    Shared<List<String>> handled = Shared.list();

    List<String> joined =
        join(
            from(ItemHBaseLookup.builder(hbase))
                .setBadRecordPolicy(
                    (row, problem) ->
                        handled
                            .get()
                            .add(
                                Bytes.toString(row.key())
                                    + " "
                                    + problem.column().orElseThrow()
                                    + " "
                                    + Bytes.toLong(row.cells().get("f:a")))),
            "good",
            "bad",
            "good");

    assertThat(joined).containsExactly("42", "none", "42");
    assertThat(handled.get()).containsExactly("bad f:a 42");
    assertThat(flink.metric("Look up", "numBadRecords")).isOne();
  }

  private List<String> join(HBaseLookupBuilder<Item, String> lookup, String... keys)
      throws Exception {
    return Flink.collect(
        lookup
            .build()
            .leftJoin(
                Feed.all(flink.environment(1), List.of(keys), Types.STRING),
                key -> key,
                (key, item) -> item == null ? "none" : "" + item.a(),
                String.class));
  }

  private static List<Item> thousandWithOneBad() {
    return IntStream.range(0, 1000).mapToObj(i -> Item.of(i == 500 ? "" : "k" + i, i)).toList();
  }
}
