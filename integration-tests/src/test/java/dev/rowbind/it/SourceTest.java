package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.it.support.Flink;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.it.support.Shared;
import dev.rowbind.source.HBaseSourceBuilder;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Preconditions;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTest extends OnHBase {
  private static final int ROWS = 20_000;
  private static final List<Item> ITEMS =
      IntStream.range(0, ROWS)
          .mapToObj(i -> new Item("k" + (100_000 + i), i, null, "x".repeat(200)))
          .toList();

  @Family("f")
  record Numbered(@RowKey double id, int a) {
    Numbered {
      Preconditions.checkArgument(a >= 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, STREAMING", "3, STREAMING", "6, BATCH"})
  void readsEveryRegionOnce(int parallelism, String mode) throws Exception {
    fill();
    flink.set("execution.runtime-mode", mode);

    assertThat(new HashSet<>(scan(source(), parallelism))).isEqualTo(new HashSet<>(ITEMS));
    assertThat(flink.metric("scan", "numRecordsIn")).isEqualTo(ROWS);
    assertThat(flink.metric("scan", "numBytesIn")).isBetween(211L * ROWS, 220L * ROWS);
    assertThat(flink.metric("scan", "unassignedSplits")).isZero();
  }

  @Test
  void readsARangeOrAPrefixInOrder() throws Exception {
    fill();

    assertThat(scan(source().setRange("k104990", "k110010"), 1))
        .isEqualTo(ITEMS.subList(4990, 10_010));
    assertThat(scan(source().setRange("k119998", null), 1)).isEqualTo(ITEMS.subList(19_998, ROWS));
    assertThat(scan(source().setPrefix("k1050"), 1)).isEqualTo(ITEMS.subList(5000, 5100));
    assertThat(scan(source().setRange("z", "a"), 2)).isEmpty();
  }

  @Test
  void aRangeOfPlainNumbersSelectsByValueAndARefusedRowIsABadRecord() throws Exception {
    table.create("f");
    for (double key : List.of(-2.5, -1.0, 0.5, 3.0, 1.0)) {
      table.put(Bytes.toBytes(key), Map.of("f:a", Bytes.toBytes(key == 1.0 ? -1 : 1)));
    }
    Shared<List<Double>> refused = Shared.list();
    HBaseSourceBuilder<Numbered, Double> source =
        from(SourceTest_NumberedHBaseSource.builder(hbase)).setRange(-1.0, 3.0);

    assertThatThrownBy(() -> scan(source, 1))
        .hasStackTraceContaining(
            "the class refused the stored values with the IllegalArgumentException");
    assertThat(
            scan(
                source.setBadRecordPolicy(
                    (row, problem) -> refused.get().add(Bytes.toDouble(row.key()))),
                1))
        .map(Numbered::id)
        .containsExactlyInAnyOrder(-1.0, 0.5);
    assertThat(refused.get()).containsExactly(1.0);
  }

  /** The collecting sink is exactly-once, so a repeated or missing row would show. */
  @ParameterizedTest
  @CsvSource({"1, true", "1, false", "2, false"})
  void resumesExactlyAfterFailures(int parallelism, boolean ranged) throws Exception {
    fill();
    flink
        .set("restart-strategy.type", "fixed-delay")
        .set("restart-strategy.fixed-delay.delay", "1 ms")
        .set("restart-strategy.fixed-delay.attempts", "9");
    StreamExecutionEnvironment env = flink.environment(parallelism).enableCheckpointing(10);
    Shared<AtomicInteger> failures = new Shared<>(new AtomicInteger());

    List<String> keys =
        Flink.collect(
            env.fromSource(
                    (ranged ? source().setRange(null, null) : source()).build(),
                    WatermarkStrategy.noWatermarks(),
                    "scan")
                .map(new FailAfterACheckpoint(failures)));

    assertThat(failures.get()).hasValueGreaterThan(1);
    assertThat(keys.stream().sorted().toList()).isEqualTo(ITEMS.stream().map(Item::id).toList());
    assertThat(flink.metric("scan", "numRecordsIn")).isLessThan(2L * ROWS);
  }

  @Test
  void carriesOnWhenItsRegionSplitsOrItsScannerIsLost() throws Exception {
    fill();
    Shared<Semaphore> permits = new Shared<>(new Semaphore(100));
    Shared<List<Item>> seen = Shared.list();
    hbase = hbase.withProperty("hbase.client.scanner.max.result.size", "20000");
    StreamExecutionEnvironment env = flink.environment(1);
    env.fromSource(source().setRange(null, null).build(), WatermarkStrategy.noWatermarks(), "scan")
        .map(
            item -> {
              permits.get().acquire();
              return seen.get().add(item);
            });
    flink.start(env);

    eventually().until(() -> seen.get().size() == 100);
    table.closeRegions();
    table.openRegions();
    permits.get().release(6000);
    eventually().until(() -> seen.get().size() == 6100);
    table.admin(admin -> admin.split(table.tableName(), Bytes.toBytes("k112000")));
    eventually()
        .untilAsserted(
            () -> table.admin(admin -> assertThat(admin.getRegions(table.tableName())).hasSize(5)));
    permits.get().release(ROWS);
    flink.result().get();

    assertThat(seen.get()).isEqualTo(ITEMS);
  }

  private HBaseSourceBuilder<Item, String> source() {
    return from(ItemHBaseSource.builder(hbase));
  }

  private void fill() throws IOException {
    table.createSplit(
        Stream.of("k105000", "k110000", "k115000").map(Bytes::toBytes).toList(), "f", "g");
    table.putAll(
        ITEMS.stream()
            .map(
                item ->
                    PlainTable.putOf(
                        Bytes.toBytes(item.id()),
                        Map.of(
                            "f:a", Bytes.toBytes(item.a()), "g:text", Bytes.toBytes(item.text()))))
            .toList());
  }

  /** Fails twice, each time some rows after a checkpoint that came in the middle of the scan. */
  private static final class FailAfterACheckpoint
      implements MapFunction<Item, String>, CheckpointListener {
    private static final long serialVersionUID = 1L;

    private final Shared<AtomicInteger> failures;
    private int rows;
    private int checkpoints;

    FailAfterACheckpoint(Shared<AtomicInteger> failures) {
      this.failures = failures;
    }

    @Override
    public String map(Item item) throws IOException {
      rows++;
      if (failures.get().get() < 2) {
        // Slow enough for checkpoints to come before the end.
        LockSupport.parkNanos(rows > 1000 ? 1_000_000 : 0);
        if (checkpoints > 1 && rows % 7 == 0) {
          throw new IOException("Planned failure " + failures.get().incrementAndGet());
        }
      }
      return item.id();
    }

    @Override
    public void notifyCheckpointComplete(long id) {
      checkpoints += rows > 1000 ? 1 : 0;
    }
  }
}
