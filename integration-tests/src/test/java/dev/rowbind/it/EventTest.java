package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.annotations.Convert;
import dev.rowbind.annotations.Converter;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.annotations.Salted;
import dev.rowbind.it.support.Flink;
import dev.rowbind.it.support.OnSql;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.lookup.CachePolicy;
import dev.rowbind.lookup.HBaseLookup;
import dev.rowbind.lookup.HBaseReader;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Composite and salted keys through the sink, the lookup, the source and SQL. */
class EventTest extends OnSql {
  private static final List<Event> EVENTS =
      IntStream.range(0, 40)
          .boxed()
          .flatMap(
              customer ->
                  IntStream.range(-3, 12).mapToObj(second -> Event.of("c" + customer, second)))
          .toList();
  private static final Comparator<Event> KEY_ORDER =
      Comparator.comparing(Event::customerId).thenComparing(Event::at, Comparator.reverseOrder());

  /** One table for the tests that only read. */
  private static PlainTable filled;

  @Family("f")
  @Salted(buckets = 4)
  record Spread(@RowKey(0) int group, @RowKey(1) int number, Optional<String> note) {}

  @Family("f")
  record Legacy(
      @RowKey @Convert(Joined.class) List<String> id,
      @Convert(Event.CurrencyCode.class) Optional<Currency> currency) {}

  record Joined() implements Converter<List<String>, String> {
    @Override
    public String toStored(List<String> parts) {
      return String.join("#", parts);
    }

    @Override
    public List<String> fromStored(String key) {
      return List.of(key.split("#", -1));
    }
  }

  @Test
  void aCreatedTableHasARegionForEachBucketAndRowsInMostOfThem() throws Exception {
    useFilledTable();

    table.admin(admin -> assertThat(admin.getRegions(table.tableName())).hasSize(16));
    assertThat(table.scan(new Scan()).stream().map(row -> row.getRow()[0]).distinct())
        .hasSizeGreaterThan(12);
    assertThat(scan(from(EventHBaseSource.builder(hbase)), 3))
        .containsExactlyInAnyOrderElementsOf(EVENTS);
  }

  @Test
  void theSourceReadsRangesInKeyOrderAcrossBuckets() throws Exception {
    useFilledTable();

    assertThat(scan(from(EventHBaseSource.builder(hbase)).setRange(EventKey.range("c1", "c2")), 1))
        .isEqualTo(sorted(event -> event.customerId().startsWith("c1")));
    assertThat(
            scan(
                from(EventHBaseSource.builder(hbase))
                    .setRange(
                        EventKey.range(
                            "c7", Instant.ofEpochSecond(-1, 5), Instant.ofEpochSecond(1, 5))),
                1))
        .containsExactly(Event.of("c7", 0), Event.of("c7", -1));
    assertThat(
            scan(
                from(EventHBaseSource.builder(hbase))
                    .setRange(EventKey.of(Event.of("c38", -3)), EventKey.of(Event.of("c39", 10))),
                1))
        .containsExactly(Event.of("c38", -3), Event.of("c39", 11));
  }

  static Stream<CachePolicy> caches() {
    return Stream.of(CachePolicy.none(), CachePolicy.lru(25), CachePolicy.wholeTable());
  }

  @ParameterizedTest
  @MethodSource("caches")
  void aLookupFindsARowOrTheLatestOfACustomer(CachePolicy cache) throws Exception {
    useFilledTable();
    HBaseLookup<Event, EventKey> lookup =
        from(EventHBaseLookup.builder(hbase)).setCache(cache).build();
    List<String> customers = List.of("c1", "c10", "c1", "c", "c2", "c1");

    assertThat(
            Flink.collect(
                lookup.joinAll(
                    flink.environment(1).fromData(customers),
                    EventKey::prefix,
                    10,
                    (customer, events) -> events,
                    Types.LIST(EventHBaseMapper.typeInfo()))))
        .isEqualTo(
            customers.stream()
                .map(
                    customer ->
                        sorted(event -> event.customerId().equals(customer)).stream()
                            .limit(10)
                            .toList())
                .toList());
    try (HBaseReader<Event, EventKey> reader = lookup.open()) {
      assertThat(reader.get(EventKey.of(Event.of("c3", 7)))).contains(Event.of("c3", 7));
      assertThat(reader.get(new EventKey("c3", null))).isEmpty();
      assertThat(reader.getAll(EventKey.prefix(null), 5)).isEmpty();
      assertThat(reader.getAll(EventKey.range("c1", null), 20))
          .isEqualTo(sorted(event -> event.customerId().compareTo("c1") >= 0).subList(0, 20));
      assertThat(reader.getAll(EventKey.range("c1", null), 300))
          .isEqualTo(sorted(event -> event.customerId().compareTo("c1") >= 0).subList(0, 300));
      assertThat(reader.getAll(EventKey.range("c1", null), 2)).hasSize(2);
      assertThat(reader.getAll(EventKey.prefix("c".repeat(40_000)), 2)).isEmpty();
      assertThat(reader.getAll(EventKey.range("c8" + "~".repeat(40_000), null), 1))
          .containsExactly(Event.of("c9", 11));
      assertThatThrownBy(() -> reader.getAll(EventKey.prefix("c1"), 100_001))
          .hasMessageContaining("from 1 to 100000");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "lookup.async=false; lookup.cache=PARTIAL; lookup.partial-cache.max-rows=9",
        "lookup.cache=FULL"
      })
  void sqlLooksAPrefixUpWithALimit(String options) throws Exception {
    useFilledTable();
    declareSource(
        ChangelogMode.insertOnly(), List.of(insert("c1"), insert("nobody"), insert("c1")));
    String columns =
        "customerId STRING, `at` TIMESTAMP_LTZ(9), d ROW<amt DECIMAL(12, 2)>, PRIMARY KEY (customerId, `at`) NOT ENFORCED";
    String key = "row-key.descending=`at`; row-key.salt-buckets=16; row-key.salt-parts=1";
    String join = "SELECT k, d.amt FROM src LEFT JOIN t FOR SYSTEM_TIME AS OF p ON k = customerId";

    declare("rowbind", columns, key, options, "lookup.prefix-limit=2");
    assertThat(query(join))
        .containsExactly("[c1, 0.11]", "[c1, 0.10]", "[nobody, null]", "[c1, 0.11]", "[c1, 0.10]");
    declare("rowbind", columns, key, options);
    assertThat(query(join)).hasSize(31);
  }

  @Test
  void whatTheClassWritesItsSqlTwinReadsAndTheReverse() throws Exception {
    useFilledTable();
    PlainTable copy = new PlainTable(server);
    tables().createTemporaryTable("events", EventHBaseTable.descriptor(hbase, table.name()));
    run(
        EventHBaseTable.ddl(
            "twin",
            Map.of(
                "table-name",
                copy.name(),
                "zookeeper.quorum",
                server.quorum(),
                "create-table",
                "true")));

    assertThat(
            query(
                "SELECT d, attr['n'], attr[''], version, keepFor FROM events WHERE customerId = 'c5' AND d.amt = 0.03"))
        .containsExactly("[[0.03, EUR], v3, null, 1970-01-01T00:00:01Z, null]");
    run("INSERT INTO twin SELECT * FROM events");

    assertThat(copy.rows()).isEqualTo(table.rows());
    assertThat(scan(EventHBaseSource.builder(hbase).setTable(copy.name()), 1))
        .containsExactlyInAnyOrderElementsOf(EVENTS);
  }

  @Test
  void theHighestVersionWinsAndCellsExpire() throws Exception {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Event newer = new Event("c", Instant.EPOCH, null, null, Map.of("new", "1"), now, null);
    table.create("d", "attr");

    write(
        into(EventHBaseSink.builder(hbase)),
        Event.class,
        List.of(
            newer,
            new Event(
                "c",
                Instant.EPOCH,
                BigDecimal.ONE,
                null,
                Map.of("old", "1"),
                now.minusSeconds(1),
                null),
            new Event(
                "brief",
                Instant.EPOCH,
                BigDecimal.ONE,
                null,
                Map.of("a", "1"),
                now,
                Duration.ofMillis(200))));

    eventually().untilAsserted(() -> assertThat(table.rows()).hasSize(1));
    assertThat(read(from(EventHBaseLookup.builder(hbase)), List.of(EventKey.of(newer))))
        .containsExactly(newer);
    assertThatThrownBy(
            EventHBaseSink.<Event>changeBuilder(hbase, event -> true, event -> event, EventKey::of)
                ::build)
        .hasMessageContaining("Call setTimestamp");
  }

  @Test
  void aPrefixShorterThanTheSaltedPartsMergesAllBuckets() throws Exception {
    List<Spread> rows =
        IntStream.range(-20, 20)
            .mapToObj(n -> new Spread(1, n, n % 2 == 0 ? Optional.empty() : Optional.of("odd")))
            .toList();
    write(
        into(EventTest_SpreadHBaseSink.builder(hbase)).setCreateTableIfMissing(true),
        Spread.class,
        Stream.concat(rows.stream(), Stream.of(new Spread(2, 0, Optional.empty()))).toList());

    assertThat(
            scan(
                from(EventTest_SpreadHBaseSource.builder(hbase))
                    .setRange(EventTest_SpreadKey.prefix(1)),
                1))
        .isEqualTo(rows);
    try (var reader = from(EventTest_SpreadHBaseLookup.builder(hbase)).build().open()) {
      assertThat(reader.getAll(EventTest_SpreadKey.prefix(1), 7)).isEqualTo(rows.subList(0, 7));
    }
  }

  @Test
  void aConverterKeepsAnExistingTablesKeysAndItsFaultsAreBadRecords() throws Exception {
    table.create("f");
    table.put("x#y", "f:currency", Bytes.toBytes("no such code"));

    write(
        into(EventTest_LegacyHBaseSink.builder(hbase)),
        Legacy.class,
        List.of(new Legacy(List.of("a", "b"), Optional.of(Currency.getInstance("JPY")))));

    assertThat(table.rows().get("a#b")).isEqualTo(Map.of("f:currency", "JPY"));
    assertThatThrownBy(
            () ->
                read(from(EventTest_LegacyHBaseLookup.builder(hbase)), List.of(List.of("x", "y"))))
        .hasMessageContaining(
            "row 'x#y', column 'f:currency': "
                + Event.CurrencyCode.class.getName()
                + " could not read the value");
  }

  private void useFilledTable() throws Exception {
    synchronized (EventTest.class) {
      if (filled == null) {
        write(
            into(EventHBaseSink.builder(hbase)).setCreateTableIfMissing(true), Event.class, EVENTS);
        filled = table;
      }
      table = filled;
    }
  }

  private static List<Event> sorted(Predicate<Event> test) {
    return EVENTS.stream().filter(test).sorted(KEY_ORDER).toList();
  }
}
