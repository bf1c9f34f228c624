package dev.rowbind.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.rowbind.it.Change;
import dev.rowbind.it.support.Feed;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.it.support.Shared;
import dev.rowbind.sink.ShiftedClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ClockTest extends OnHBase {
  private final Shared<AtomicLong> offset = new Shared<>(new AtomicLong());

  @Test
  void aStepBackWithinTheAllowanceLosesNothingAndOneBeyondItFailsTheJob() throws Exception {
    table.create("f", "g");
    Feed<Change> feed =
        start(
            ShiftedClock.apply(into(Change.sink(hbase)), offset)
                .setClockAllowance(Duration.ofSeconds(1))
                .setBufferRows(1),
            Change.class);
    feed.send(List.of(Change.upsert("k", 1)));

    offset.get().set(-900);
    feed.send(List.of(Change.upsert("k", 2)));
    assertThat(table.rows()).containsOnly(entry("k", Map.of("f:a", PlainTable.cell(2))));

    offset.get().set(-3_600_000);
    feed.offer(List.of(Change.upsert("k", 3)));
    assertThatThrownBy(flink.result()::get).hasStackTraceContaining("The clock stepped back by");
  }
}
