package dev.rowbind.lookup;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/** Keeps the packed rows of the keys most in use, and asks HBase for the others. */
final class LruCache implements RowFinder {
  private final boolean missingKeys;
  private final CacheMetrics metrics;
  private final Cache<KeyBytes, List<PackedRow>> cache;
  private final LongAdder bytes = new LongAdder();
  private final GetBatcher misses;

  LruCache(CachePolicy.Lru policy, MultiGet gets, CacheMetrics metrics, Ticker ticker) {
    Caffeine<Object, Object> builder =
        // Upkeep runs on the callers' threads, so that a job leaves nothing in the common pool.
        Caffeine.newBuilder().executor(Runnable::run).ticker(ticker).maximumSize(policy.maxRows());
    if (policy.ttl() != null) {
      builder.expireAfterWrite(policy.ttl());
    }
    this.missingKeys = policy.missingKeys();
    this.metrics = metrics;
    this.cache =
        builder
            .<KeyBytes, List<PackedRow>>removalListener(
                (key, rows, cause) -> bytes.add(-size(requireNonNull(key), requireNonNull(rows))))
            .build();
    this.misses = new GetBatcher(keys -> load(keys, gets));
    metrics.measureSize(cache::estimatedSize, bytes::sum);
  }

  @Override
  public CompletableFuture<List<PackedRow>> find(KeyBytes key) {
    List<PackedRow> cached = cache.getIfPresent(key);
    metrics.lookedUp(cached != null);
    return cached == null ? misses.find(key) : CompletableFuture.completedFuture(cached);
  }

  private CompletableFuture<List<List<PackedRow>>> load(List<KeyBytes> keys, MultiGet gets) {
    long start = System.nanoTime();
    return gets.send(keys)
        .whenComplete(
            (found, failure) -> {
              if (failure != null) {
                metrics.loadFailed(keys.size());
                return;
              }
              metrics.loaded(keys.size(), start);
              for (int i = 0; i < keys.size(); i++) {
                keep(keys.get(i), found.get(i));
              }
            });
  }

  private void keep(KeyBytes key, List<PackedRow> rows) {
    if ((missingKeys || !rows.isEmpty()) && cache.asMap().putIfAbsent(key, rows) == null) {
      bytes.add(size(key, rows));
    }
  }

  private static long size(KeyBytes key, List<PackedRow> rows) {
    long size = key.bytes().length;
    for (PackedRow row : rows) {
      size += row.size();
    }
    return size;
  }
}
