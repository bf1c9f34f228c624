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

  /** In the order of {@link StoredColumns#maps}. */
  private final MapChange[] maps;

  private long storedBytes;

  private RowChange(
      StoredColumns columns,
      RowVersion version,
      boolean deletesRow,
      byte[] @Nullable [] cells,
      MapChange[] maps,
      long ttl) {
    this.columns = columns;
    this.version = version;
    this.deletesRow = deletesRow;
    this.cells = cells;
    this.maps = maps;
    if (ttl != NO_TTL) {
      ttls = new long[cells.length];
      Arrays.fill(ttls, ttl);
    }
    this.storedBytes = measure();
  }

  static RowChange delete(StoredColumns columns, RowVersion version, MapChange[] maps) {
    byte[] @Nullable [] cells = new byte[columns.size()][];
    Arrays.fill(cells, REMOVAL);
    return new RowChange(columns, version, true, cells, maps, NO_TTL);
  }

  static RowChange upsert(
      StoredColumns columns,
      RowVersion version,
      byte[] @Nullable [] cells,
      MapChange[] maps,
      long ttl) {
    return new RowChange(columns, version, false, cells, maps, ttl);
  }

  /** Returns a cell's size as a region server measures it against its limit. */
  static long cellSize(KeyBytes key, byte[] family, byte[] qualifier, byte[] value) {
    return (long) CELL_OVERHEAD
        + key.bytes().length
        + family.length
        + qualifier.length
        + value.length;
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isRemoval(byte[] cell) {
    return cell == REMOVAL;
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
      } else if (columns.isPresence(slot) && cells[slot] != null && !isRemoval(cells[slot])) {
        // The later record has values, which make the row exist.
        cells[slot] = deletesRow ? REMOVAL : null;
      }
    }
    for (int map = 0; map < maps.length; map++) {
      maps[map].absorb(later.maps[map]);
    }
    storedBytes = measure();
  }

  /** Tells of each marker and cell that HBase is to receive. */
  void emit(CellVisitor out) {
    for (int slot : columns.inStoredOrder()) {
      byte[] cell = cells[slot];
      if (cell == null) {
        continue;
      }
      if (isRemoval(cell)) {
        // A later record of nulls with the same timestamp may need the presence cell again.
        out.marker(
            columns.family(slot), columns.qualifier(slot), columns.isPresence(slot) && !deletesRow);
      } else {
        if (clearsBeforeWriting(slot)) {
          out.marker(columns.family(slot), columns.qualifier(slot), true);
        }
        out.value(columns.family(slot), columns.qualifier(slot), cell, ttl(slot));
      }
    }
    for (MapChange map : maps) {
      map.emit(out);
    }
  }

  RowVersion version() {
    return version;
  }

  /** Whether older versions must go, also in the columns that get a new cell. */
  boolean deletesRow() {
    return deletesRow;
  }

  /** Returns the size of the cells and delete markers that HBase will receive. */
  long storedBytes() {
    return storedBytes;
  }

  /** Returns what this counts for in the buffer; a wide row takes memory even if it is sparse. */
  long weight() {
    long weight = storedBytes + HEAP_PER_ROW + (long) cells.length * (ttls == null ? 4 : 12);
    for (MapChange map : maps) {
      weight += map.heapOverhead();
    }
    return weight;
  }

  private long ttl(int slot) {
    return ttls == null ? NO_TTL : ttls[slot];
  }

  private long measure() {
    long bytes = 0;
    for (int slot : columns.inStoredOrder()) {
      byte[] cell = cells[slot];
      if (cell != null) {
        long marker =
            cellSize(version.key(), columns.family(slot), columns.qualifier(slot), REMOVAL);
        bytes +=
            marker + cell.length + (!isRemoval(cell) && clearsBeforeWriting(slot) ? marker : 0);
      }
    }
    for (MapChange map : maps) {
      bytes += map.storedBytes();
    }
    return bytes;
  }

  /** Without this, an older version would outlive a delete, or show when a TTL runs out. */
  private boolean clearsBeforeWriting(int slot) {
    return deletesRow || ttl(slot) != NO_TTL;
  }
}
