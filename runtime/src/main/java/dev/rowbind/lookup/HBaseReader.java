package dev.rowbind.lookup;

import static java.util.Objects.requireNonNull;

import dev.rowbind.client.TableClient;
import dev.rowbind.schema.BadRecordException;
import dev.rowbind.schema.BadRecords;
import dev.rowbind.schema.CellReader;
import dev.rowbind.schema.CellWriter;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import dev.rowbind.schema.RowMapper;
import dev.rowbind.schema.TableLayout;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;
import org.jspecify.annotations.Nullable;

/**
 * An open lookup that returns one row at a time, for use on one thread.
 *
 * @param <T> the records of the table
 * @param <K> their row key
 */
public final class HBaseReader<T, K> implements AutoCloseable {
  private static final CompletableFuture<List<PackedRow>> NO_MATCH =
      CompletableFuture.completedFuture(List.of());

  private final TableLayout layout;
  private final RowMapper<T, K> mapper;
  private final TableClient client;
  private final RowFinder rows;
  private final BadRecords<K> badRecords;

  private HBaseReader(LookupSettings<T, K> settings, TableClient client, MetricGroup metrics) {
    this.layout = settings.table().layout();
    this.mapper = settings.mapper();
    this.client = client;
    this.badRecords = new BadRecords<>(settings.badRecords(), metrics.counter("numBadRecords"));
    Counter requests = metrics.counter("numLookupRequests", new ThreadSafeSimpleCounter());
    Counter retries = metrics.counter("numLookupRetries", new ThreadSafeSimpleCounter());
    MultiGet gets =
        keys -> {
          requests.inc();
          return client.read(keys, settings.retries(), retries::inc);
        };
    this.rows =
        settings.cache() instanceof CachePolicy.Lru lru
            ? new LruCache(lru, gets, new CacheMetrics(metrics), System::nanoTime)
            : new GetBatcher(gets);
  }

  static <T, K> HBaseReader<T, K> open(LookupSettings<T, K> settings, MetricGroup metrics)
      throws IOException {
    return new HBaseReader<>(settings, TableClient.open(settings.table()), metrics);
  }

  /**
   * Returns the key's row, and waits for HBase unless it is cached.
   *
   * @throws IOException if HBase fails past the retries, or the row is a bad record
   */
  public Optional<T> get(@Nullable K key) throws IOException, InterruptedException {
    return Optional.ofNullable(decode(TableClient.await(fetch(key)), () -> requireNonNull(key)));
  }

  /** Closes the connection. */
  @Override
  public void close() throws IOException {
    client.close();
  }

  CompletableFuture<List<PackedRow>> fetch(@Nullable K key) {
    if (key == null) {
      return NO_MATCH;
    }
    KeyBytes encoded;
    try {
      CellWriter out = new CellWriter(layout, layout.keySize());
      mapper.writeKey(key, out);
      encoded = out.key();
    } catch (BadRecordException cannotBeStored) {
      return NO_MATCH;
    }
    return rows.find(encoded);
  }

  /** Decodes anew for each caller, which is why none can change what is cached. */
  @Nullable T decode(List<PackedRow> found, Supplier<K> key) throws IOException {
    try {
      return found.isEmpty() ? null : mapper.read(new CellReader(layout, found.get(0)));
    } catch (BadRecordException problem) {
      badRecords.report(key.get(), problem);
      return null;
    }
  }
}
