package dev.rowbind.sink;

import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.StoredColumns;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one or more records do to a row: an optional delete, followed by cells. */
final class RowChange {
  /** Stands, by its identity, in the place of a cell that is to be removed. */
  static final byte[] REMOVAL = new byte[0];

  static final long NO_TTL = 0;

  /** What HBase adds to each cell's key, names and value: lengths, a timestamp and a type. */
  private static final int CELL_OVERHEAD = 24;

  private static final int HEAP_PER_ROW = 128;

  private final StoredColumns columns;
  private final RowVersion version;
  private boolean deletesRow;

  /** By slot; null leaves a column as it is. */
  private final byte[] @Nullable [] cells;

  /** By slot, since changes with different TTLs merge; null where no cell has one. */
  private long @Nullable [] ttls;

  private long storedBytes;

  private RowChange(
      StoredColumns columns,
      RowVersion version,
      boolean deletesRow,
      byte[] @Nullable [] cells,
      long ttl) {
    this.columns = columns;
    this.version = version;
    this.deletesRow = deletesRow;
    this.cells = cells;
    if (ttl != NO_TTL) {
      ttls = new long[cells.length];
      Arrays.fill(ttls, ttl);
    }
    this.storedBytes = measure();
  }

  static RowChange delete(StoredColumns columns, RowVersion version) {
    byte[] @Nullable [] cells = new byte[columns.size()][];
    Arrays.fill(cells, REMOVAL);
    return new RowChange(columns, version, true, cells, NO_TTL);
  }

  static RowChange upsert(
      StoredColumns columns, RowVersion version, byte[] @Nullable [] cells, long ttl) {
    return new RowChange(columns, version, false, cells, ttl);
  }

  /** Returns a cell's size as a region server measures it against its limit. */
  static long cellSize(StoredColumns columns, KeyBytes key, int slot, byte[] value) {
    return (long) CELL_OVERHEAD
        + key.bytes().length
        + columns.family(slot).length
        + columns.qualifier(slot).length
        + value.length;
  }

  /** Makes this the sum of itself and a change that arrived after it. */
  void absorb(RowChange later) {
    deletesRow |= later.deletesRow;
    if (ttls == null && later.ttls != null) {
      ttls = new long[cells.length];
    }
    for (int slot : columns.inStoredOrder()) {
      if (later.cells[slot] != null) {
        cells[slot] = later.cells[slot];
        if (ttls != null) {
          ttls[slot] = later.ttl(slot);
        }
      }
    }
    storedBytes = measure();
  }

  RowVersion version() {
    return version;
  }

  /** Whether older versions must go, also in the columns that get a new cell. */
  boolean deletesRow() {
    return deletesRow;
  }

  /** Returns the column's new value, or null if it gets none. */
  byte @Nullable [] value(int slot) {
    return removes(slot) ? null : cells[slot];
  }

  @SuppressWarnings("ReferenceEquality")
  boolean removes(int slot) {
    return cells[slot] == REMOVAL;
  }

  long ttl(int slot) {
    return ttls == null ? NO_TTL : ttls[slot];
  }

  /** Returns the size of the cells and delete markers that HBase will receive. */
  long storedBytes() {
    return storedBytes;
  }

  /** Returns what this counts for in the buffer; a wide row takes memory even if it is sparse. */
  long weight() {
    return storedBytes + HEAP_PER_ROW + (long) cells.length * (ttls == null ? 4 : 12);
  }

  private long measure() {
    long bytes = 0;
    for (int slot : columns.inStoredOrder()) {
      byte[] cell = cells[slot];
      if (cell != null) {
        bytes += cellSize(columns, version.key(), slot, cell);
        if (clearsBeforeWriting(slot)) {
          bytes += cellSize(columns, version.key(), slot, REMOVAL);
        }
      }
    }
    return bytes;
  }

  /** Without this, an older version would outlive a delete, or show when a TTL runs out. */
  boolean clearsBeforeWriting(int slot) {
    return value(slot) != null && (deletesRow || ttl(slot) != NO_TTL);
  }
}
