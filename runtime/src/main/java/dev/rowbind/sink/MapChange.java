package dev.rowbind.sink;

import dev.rowbind.schema.KeyBytes;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What one or more records do to a family that is a map: an optional clearing, followed by entries.
 */
final class MapChange {
  private static final int HEAP_PER_ENTRY = 128;

  /** What becomes of the entries that are stored. */
  enum Clearing {
    /** They stay. */
    NONE,
    /** They go, and new ones may follow. */
    REPLACE,
    /** They go with the row, also those with this change's own timestamp. */
    DELETE
  }

  /**
   * A new value, or {@link RowChange#REMOVAL}.
   *
   * @param dropsOlder whether older versions must go, because they were deleted or would show after
   *     a TTL
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(byte[] value, long ttl, boolean dropsOlder) {}

  private final RowVersion version;
  private final byte[] family;
  private final Map<KeyBytes, Entry> entries = new LinkedHashMap<>();
  private Clearing clearing;
  private long entryBytes;

  MapChange(RowVersion version, byte[] family, Clearing clearing) {
    this.version = version;
    this.family = family;
    this.clearing = clearing;
  }

  void put(byte[] qualifier, byte[] value, long ttl) {
    put(
        new KeyBytes(qualifier),
        new Entry(value, ttl, ttl != RowChange.NO_TTL || RowChange.isRemoval(value)));
  }

  /** Makes this the sum of itself and a change that arrived after it. */
  void absorb(MapChange later) {
    // At equal timestamps of their own, HBase would merge two maps that came in separate batches.
    if (later.clearing == Clearing.DELETE
        || (later.clearing == Clearing.REPLACE && version.timestamp() == RowVersion.LANE_STAMP)) {
      entries.clear();
      entryBytes = 0;
    }
    if (later.clearing != Clearing.NONE) {
      clearing = later.clearing;
    } else if (clearing == Clearing.DELETE && !later.entries.isEmpty()) {
      clearing = Clearing.REPLACE;
    }
    later.entries.forEach(this::put);
  }

  void emit(CellVisitor out) {
    if (clearing != Clearing.NONE) {
      out.marker(family, null, clearing == Clearing.REPLACE);
    }
    entries.forEach(
        (qualifier, entry) -> {
          boolean removed = RowChange.isRemoval(entry.value);
          // The family's marker covers the column's, but not a cell with the record's own
          // timestamp.
          if (clearing == Clearing.NONE
              ? entry.dropsOlder
              : removed && version.timestamp() != RowVersion.LANE_STAMP) {
            out.marker(family, qualifier.bytes(), !removed);
          }
          if (!removed) {
            out.value(family, qualifier.bytes(), entry.value, entry.ttl);
          }
        });
  }

  long storedBytes() {
    return entryBytes
        + (clearing == Clearing.NONE
            ? 0
            : RowChange.cellSize(version.key(), family, RowChange.REMOVAL, RowChange.REMOVAL));
  }

  long heapOverhead() {
    return (entries.size() + 1L) * HEAP_PER_ENTRY;
  }

  private void put(KeyBytes qualifier, Entry entry) {
    Entry earlier = entries.put(qualifier, entry);
    if (earlier == null) {
      entryBytes += RowChange.cellSize(version.key(), family, qualifier.bytes(), entry.value);
    } else {
      entryBytes += entry.value.length - earlier.value.length;
      if (earlier.dropsOlder) {
        entries.put(qualifier, new Entry(entry.value, entry.ttl, true));
      }
    }
  }
}
