package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.it.support.Feed;
import dev.rowbind.it.support.Flink;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.it.support.Shared;
import dev.rowbind.lookup.CachePolicy;
import dev.rowbind.lookup.HBaseLookupBuilder;
import dev.rowbind.lookup.HBaseReader;
import dev.rowbind.lookup.WholeTablePolicy;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WholeTableCacheTest extends OnHBase {
  private static final String JOIN = "Look up";
  private static final Duration OFTEN = Duration.ofMillis(50);

  private final Shared<List<String>> joined = Shared.list();

  @BeforeEach
  void createTable() throws IOException {
    table.createSplit(List.of(Bytes.toBytes("k5")), "f", "g");
    table.putAll(
        IntStream.range(0, 1000)
            .mapToObj(
                i -> PlainTable.putOf(Bytes.toBytes("k" + i), Map.of("f:a", Bytes.toBytes(i))))
            .toList());
  }

  @Test
  void subtasksShareOneLoadAndTheLastFreesIt() throws Exception {
    long before = readRequests();
    DataStream<Integer> found =
        lookup(CachePolicy.wholeTable().withReloadEvery(Duration.ofHours(1)))
            .build()
            .innerJoin(
                flink.environment(3).fromSequence(0, 2999).rebalance(),
                n -> "k" + n,
                (n, item) -> item.a(),
                Types.INT);

    assertThat(Flink.collect(found))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 1000).boxed().toList());
    assertThat(readRequests() - before).isBetween(1000L, 1010L);
    assertThat(flink.metric(JOIN, "hitCount")).isEqualTo(3000);
    eventually()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(
                        thread -> thread.getName().equals("Rowbind cache of " + table.name())));
  }

  @Test
  void aReloadBringsChangesAdditionsAndDeletes() throws Exception {
    try (HBaseReader<Item, String> reader =
        lookup(CachePolicy.wholeTable().withReloadAtFixedRate(OFTEN).withRowsPerRequest(300))
            .build()
            .open()) {
      assertThat(reader.get("new")).isEmpty();
      write(
          into(Change.sink(hbase)),
          Change.class,
          List.of(Change.upsert("new", 1), Change.upsert("k1", -1), Change.delete("k2")));

      eventually()
          .untilAsserted(
              () ->
                  assertThat(List.of(reader.get("new"), reader.get("k1"), reader.get("k2")))
                      .containsExactly(
                          Optional.of(Item.of("new", 1)),
                          Optional.of(Item.of("k1", -1)),
                          Optional.empty()));
    }
  }

  @Test
  void aReloadComesAtItsTimeOfDayButFollowsABlackout() throws Exception {
    Instant now = Instant.now();
    Instant end = now.plusSeconds(6);
    WholeTablePolicy policy =
        CachePolicy.wholeTable()
            .withReloadAt(
                LocalTime.ofInstant(now.plusSeconds(3), ZoneOffset.UTC), ZoneOffset.UTC, 1)
            .withBlackout(now, end);
    try (HBaseReader<Item, String> reader = lookup(policy).build().open()) {
      assertThat(reader.get("k1")).contains(Item.of("k1", 1));
      table.put("k1", "f:a", Bytes.toBytes(-1));

      eventually().untilAsserted(() -> assertThat(reader.get("k1")).contains(Item.of("k1", -1)));
      assertThat(Instant.now()).isAfter(end);
    }
  }

  @Test
  void lookupsGoOnWhileReloadsFailAndThenTheJobFails() throws Exception {
    Feed<String> feed =
        startJoin(lookup(CachePolicy.wholeTable().withReloadEvery(OFTEN)).setMaxRetries(2));
    assertThat(flink.metric(JOIN, "numCachedRecords")).isEqualTo(1000);
    assertThat(flink.metric(JOIN, "numCachedBytes")).isBetween(10_000L, 40_000L);

    table.admin(admin -> admin.deleteColumnFamily(table.tableName(), Bytes.toBytes("g")));
    eventually().until(() -> flink.metric(JOIN, "numLoadFailures") > 0);
    feed.send(List.of("k1", "k999"));
    assertThat(joined.get()).containsExactly("k1", "k999");

    eventually()
        .until(
            () -> {
              feed.offer(List.of("k1"));
              return flink.result().isDone();
            });
    assertThatThrownBy(flink.result()::get)
        .hasStackTraceContaining("The cache could not be reloaded")
        .hasStackTraceContaining("it has no family 'g'");
    assertThat(flink.metric(JOIN, "numLoadFailures")).isEqualTo(3);
  }

  @Test
  void aTablePastTheLimitIsRefused() {
    assertThatThrownBy(lookup(CachePolicy.wholeTable().withMaxBytes(10_000)).build()::open)
        .hasMessageContaining("Cannot cache the whole of table '" + table.name())
        .hasMessageContaining("Use an LRU cache");
  }

  private HBaseLookupBuilder<Item, String> lookup(CachePolicy policy) {
    return from(ItemHBaseLookup.builder(hbase)).setCache(policy);
  }

  private Feed<String> startJoin(HBaseLookupBuilder<Item, String> lookup) throws Exception {
    StreamExecutionEnvironment env = flink.environment(1);
    Feed<String> feed = new Feed<>();
    Shared<List<String>> results = joined;
    lookup
        .build()
        .innerJoin(
            feed.into(env, Types.STRING),
            key -> key,
            (key, item) -> results.get().add(item.id()),
            Types.BOOLEAN);
    flink.start(env);
    feed.send(List.of());
    return feed;
  }

  private long readRequests() throws IOException {
    try (Admin admin = server.connection().getAdmin()) {
      return admin
          .getRegionMetrics(admin.getRegionServers().iterator().next(), table.tableName())
          .stream()
          .mapToLong(RegionMetrics::getReadRequestCount)
          .sum();
    }
  }
}
