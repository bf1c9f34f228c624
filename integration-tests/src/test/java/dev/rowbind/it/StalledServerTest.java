package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.it.support.Feed;
import dev.rowbind.it.support.Frozen;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.Shared;
import dev.rowbind.lookup.CachePolicy;
import dev.rowbind.lookup.HBaseReader;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("freezes the shared server")
@DisabledOnOs(OS.WINDOWS)
@SuppressWarnings("try")
class StalledServerTest extends OnHBase {

  @Test
  void theSinkPushesBackAndRequestsThatTimedOutDoNoHarm() throws Exception {
    table.create("f", "g");
    Changelog log = Changelog.random(new Random(5), 300, 5000);
    Feed<Change> feed =
        start(
            into(Change.sink(
                    hbase
                        .withProperty("hbase.rpc.write.timeout", "200")
                        .withProperty("hbase.rpc.timeout", "200")))
                .setBufferRows(50),
            Change.class);
    feed.send(List.of());

    try (Frozen frozen = new Frozen(server)) {
      feed.offer(log.changes());
      // One buffer in flight and one full, of 50 rows each, with a few records merged.
      eventually()
          .during(Duration.ofSeconds(1))
          .until(() -> feed.taken() >= 99 && feed.taken() < 130);
    }
    feed.end();
    flink.result().get();

    assertThat(Changelog.actual(table)).isEqualTo(log.expected(false));
  }

  @Test
  void aJoinHoldsNoMoreRecordsThanItsCapacity() throws Exception {
    table.create("f", "g");
    StreamExecutionEnvironment env = flink.environment(1);
    Feed<String> feed = new Feed<>();
    Shared<List<String>> joined = Shared.list();
    from(ItemHBaseLookup.builder(hbase))
        .setCapacity(10)
        .build()
        .leftJoin(
            feed.into(env, Types.STRING),
            key -> key,
            (key, row) -> joined.get().add(key),
            Types.BOOLEAN);
    flink.start(env);
    feed.send(List.of());
    List<String> keys = IntStream.range(0, 100).mapToObj(i -> "k" + i).toList();

    try (Frozen frozen = new Frozen(server)) {
      feed.offer(keys);
      eventually().during(Duration.ofMillis(300)).until(() -> feed.taken() == 9);
    }

    eventually().untilAsserted(() -> assertThat(List.copyOf(joined.get())).isEqualTo(keys));
  }

  @Test
  void outOfOrderACachedRowOvertakesOneThatIsUnderWay() throws Exception {
    table.create("f", "g");
    StreamExecutionEnvironment env = flink.environment(1);
    Feed<String> feed = new Feed<>();
    Shared<List<String>> joined = Shared.list();
    from(ItemHBaseLookup.builder(hbase))
        .setOrdered(false)
        .setCache(CachePolicy.lru(10))
        .build()
        .leftJoin(
            feed.into(env, Types.STRING),
            key -> key,
            (key, row) -> joined.get().add(key),
            Types.BOOLEAN);
    flink.start(env);
    feed.send(List.of("cached"));
    eventually().until(() -> joined.get().size() == 1);

    try (Frozen frozen = new Frozen(server)) {
      feed.send(List.of("slow", "cached"));
    }

    eventually()
        .untilAsserted(
            () ->
                assertThat(List.copyOf(joined.get())).containsExactly("cached", "cached", "slow"));
  }

  @Test
  void aLookupFailsAtItsTimeout() throws Exception {
    table.create("f", "g");
    try (HBaseReader<Item, String> reader =
            from(ItemHBaseLookup.builder(hbase)).setTimeout(Duration.ofMillis(500)).build().open();
        Frozen frozen = new Frozen(server)) {
      assertThatThrownBy(() -> reader.get("k"))
          .hasMessageContaining("Cannot read from table")
          .hasMessageContaining("did not serve the request in time");
    }
  }
}
