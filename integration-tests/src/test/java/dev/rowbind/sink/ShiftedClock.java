package dev.rowbind.sink;

import dev.rowbind.it.support.Shared;
import java.util.concurrent.atomic.AtomicLong;

/** Gives a sink a clock that a test can set, which no real host allows. */
public final class ShiftedClock {
  private ShiftedClock() {}

  public static <T> HBaseSinkBuilder<T> apply(
      HBaseSinkBuilder<T> sink, Shared<AtomicLong> offsetMillis) {
    return sink.setWallClock(() -> System.currentTimeMillis() + offsetMillis.get().get());
  }
}
