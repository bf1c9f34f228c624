package dev.rowbind.client;

import dev.rowbind.schema.ByteRanges;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.KeyFormat;
import dev.rowbind.schema.PackedRow;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/** What a lookup asks for. Equal queries have the same answer, so they can be keys in a cache. */
@Internal
public sealed interface Query {
  /** Returns the bytes that say what is asked for. */
  KeyBytes key();

  /**
   * One row.
   *
   * @param key its key
   */
  record Row(KeyBytes key) implements Query {}

  /**
   * The first rows of some ranges, in the order of their keys without salt.
   *
   * @param key the ranges, encoded
   * @param limit the most rows
   */
  record Rows(KeyBytes key, int limit) implements Query {
    /** Asks for the first rows of some ranges. */
    public static Rows of(ByteRanges ranges, int limit) {
      return new Rows(new KeyBytes(ranges.toBytes()), limit);
    }

    /** Returns the ranges. */
    public ByteRanges ranges() {
      return ByteRanges.read(ByteBuffer.wrap(key.bytes()));
    }

    /** Returns the answer, given the first rows of each range. */
    public List<PackedRow> firstOf(Stream<PackedRow> rows, KeyFormat format) {
      return rows.sorted(format.order()).limit(limit).toList();
    }
  }
}
