package dev.rowbind.lookup;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a lookup keeps in memory. Whatever it keeps, each lookup returns an object of its own. */
public sealed interface CachePolicy extends Serializable permits CachePolicy.None, CachePolicy.Lru {

  /** Asks HBase every time. This is the default. */
  static CachePolicy none() {
    return new None();
  }

  /** Keeps up to this many keys in each subtask, for as long as they stay in use. */
  static Lru lru(long maxRows) {
    return new Lru(maxRows, null, true);
  }

  /** Keeps up to this many keys in each subtask, each for at most this long after it was read. */
  static Lru lru(long maxRows, Duration ttl) {
    return new Lru(maxRows, requireNonNull(ttl), true);
  }

  /** No cache. */
  record None() implements CachePolicy {}

  /**
   * A cache of the keys most in use.
   *
   * @param maxRows the most keys that a subtask keeps
   * @param ttl how long an entry is used after it was read from HBase, or null for no limit
   * @param missingKeys whether to remember that a key has no row
   */
  record Lru(long maxRows, @Nullable Duration ttl, boolean missingKeys) implements CachePolicy {
    /** Checks the limits. */
    public Lru {
      checkArgument(
          maxRows > 0,
          "A cache must hold at least 1 row, not %s; for none, use CachePolicy.none()",
          maxRows);
      checkArgument(
          ttl == null || ttl.compareTo(Duration.ZERO) > 0,
          "A cache's TTL must be positive, not %s; for no limit, leave it out",
          ttl);
    }

    /** Returns this policy with keys that have no row remembered, as by default, or not. */
    public Lru withMissingKeys(boolean remember) {
      return new Lru(maxRows, ttl, remember);
    }
  }
}
