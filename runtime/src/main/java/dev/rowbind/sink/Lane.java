package dev.rowbind.sink;

import dev.rowbind.client.TableClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hbase.client.Mutation;
import org.jspecify.annotations.Nullable;

/** A share of a subtask's keys, with one batch in flight while the next fills. */
final class Lane {
  private final TableClient client;

  private final StampClock clock;
  private final SinkMetrics metrics;

  private RowBatch filling = new RowBatch();
  private @Nullable Flight flight;
  private long lastStamp;

  /** A batch on its way; the future gives the milliseconds that it took. */
  private record Flight(CompletableFuture<Long> stored, int records, long bytes) {}

  Lane(TableClient client, StampClock clock, SinkMetrics metrics) {
    this.client = client;

    this.clock = clock;
    this.metrics = metrics;
  }

  RowBatch filling() {
    return filling;
  }

  /** Seals the filling batch, and sends it once the one before it is stored. */
  CompletableFuture<?> send() throws IOException, InterruptedException {
    if (filling.needsStamp()) {
      lastStamp = clock.stampAfter(lastStamp);
    }
    // Built before the wait, so that the server does not idle meanwhile.
    List<List<Mutation>> requests = Mutations.requests(filling.changes(), lastStamp);
    drain();

    long start = System.nanoTime();
    CompletableFuture<Long> stored =
        CompletableFuture.allOf(
                requests.stream().map(client::write).toArray(CompletableFuture<?>[]::new))
            .thenApply(done -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    flight = new Flight(stored, filling.records(), filling.storedBytes());
    filling = new RowBatch();
    return stored;
  }

  /** Waits for the batch in flight. One that failed stays, so every later call throws as well. */
  void drain() throws IOException, InterruptedException {
    if (flight != null) {
      metrics.stored(flight.records, flight.bytes, TableClient.await(flight.stored));
      flight = null;
    }
  }

  void settleIfDone() throws IOException, InterruptedException {
    if (flight != null && flight.stored.isDone()) {
      drain();
    }
  }
}
