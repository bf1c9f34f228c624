package dev.rowbind.sink;

import dev.rowbind.schema.BadRecordException;
import dev.rowbind.schema.CellWriter;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.StoredColumns;
import dev.rowbind.schema.TableLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one element into the change that it makes to its row, or finds that it is a bad record. */
final class ChangeEncoder<T> {
  private static final byte[] EMPTY = {};
  private static final Instant FIRST_TIMESTAMP = Instant.ofEpochMilli(1);

  /** HBase replaces this one with the server's time. */
  private static final Instant LATEST_TIMESTAMP = Instant.ofEpochMilli(Long.MAX_VALUE);

  private final TableLayout layout;
  private final StoredColumns columns;
  private final ChangeRules<T> rules;
  private final int maxCellSize;

  /** Null unless records have their own timestamps, which is when two can be equal. */
  private final @Nullable RecentMarkers markers;

  /** By slot: what a null becomes, which is a cell, a removal, or with ignore-nulls nothing. */
  private final byte[] @Nullable [] forNull;

  /** The presence columns. The first in HBase's order is the one that gets written. */
  private final int[] presence;

  ChangeEncoder(TableLayout layout, StoredColumns columns, ChangeRules<T> rules, int maxCellSize) {
    this.layout = layout;
    this.columns = columns;
    this.rules = rules;
    this.maxCellSize = maxCellSize;
    this.markers = rules.timestamp() == null ? null : new RecentMarkers(layout);
    this.presence = IntStream.of(columns.inStoredOrder()).filter(columns::isPresence).toArray();
    this.forNull = new byte[layout.size()][];
    // A delete marker would also hide a later upsert with the same timestamp; a cell does not.
    boolean nullsAsCells = layout.nullLiteral().isPresent() || markers != null;
    for (int slot = layout.keySize(); slot < layout.size() && !rules.ignoreNulls(); slot++) {
      byte[] cell = nullsAsCells ? layout.nullCell(slot) : null;
      forNull[slot] = cell == null ? RowChange.REMOVAL : cell;
    }
  }

  /** Returns null for an element that changes nothing. */
  @Nullable RowChange encode(T element) {
    boolean delete = rules.isDelete().apply(element);
    if (delete && rules.ignoreDeletes()) {
      return null;
    }
    CellWriter out = new CellWriter(layout, columns.size());
    rules.elements().writeKey(element, delete, out);
    KeyBytes key = out.key();
    RowVersion version = new RowVersion(key, timestamp(element, key));
    RowChange change = delete ? RowChange.delete(columns, version) : upsert(element, version, out);
    if (change != null && markers != null) {
      markers.admit(change);
    }
    return change;
  }

  private @Nullable RowChange upsert(T element, RowVersion version, CellWriter out) {
    rules.elements().writeColumns(element, out);
    byte[] @Nullable [] cells = out.cells();
    boolean allNull = true;
    for (int slot = layout.keySize(); slot < layout.size(); slot++) {
      byte[] cell = cells[slot];
      if (cell == null) {
        cells[slot] = forNull[slot];
      } else {
        allNull = false;
        checkSize(version.key(), slot, cell, out);
      }
    }
    if (allNull && rules.ignoreNulls()) {
      return null;
    }

    long ttl = ttl(element, version.key());
    if (ttl != RowChange.NO_TTL && !rules.ignoreNulls()) {
      // An earlier record's presence cell would keep the row in being after these cells expire.
      for (int slot : presence) {
        cells[slot] = RowChange.REMOVAL;
      }
    }
    if (allNull && presence.length > 0) {
      cells[presence[0]] = EMPTY;
    }
    return RowChange.upsert(columns, version, cells, ttl);
  }

  private void checkSize(KeyBytes key, int slot, byte[] cell, CellWriter out) {
    long size = RowChange.cellSize(columns, key, slot, cell);
    if (size > maxCellSize) {
      throw out.bad(
          slot,
          "the cell has %d bytes with its key and names, and the limit is %d; store less, or raise hbase.client.keyvalue.maxsize and the servers' hbase.server.keyvalue.maxsize"
              .formatted(size, maxCellSize));
    }
  }

  private long timestamp(T element, KeyBytes key) {
    if (rules.timestamp() == null) {
      return RowVersion.LANE_STAMP;
    }
    Instant at = rules.timestamp().apply(element);
    if (at == null || at.isBefore(FIRST_TIMESTAMP) || !at.isBefore(LATEST_TIMESTAMP)) {
      throw new BadRecordException(
          layout,
          key.bytes(),
          null,
          "the timestamp is "
              + at
              + "; give every record one of at least 1 epoch millisecond and below 2^63 - 1");
    }
    return at.toEpochMilli();
  }

  private long ttl(T element, KeyBytes key) {
    Duration life = rules.ttl().apply(element);
    if (life == null) {
      return RowChange.NO_TTL;
    }
    long millis = TimeUnit.MILLISECONDS.convert(life);
    if (millis < 1) {
      throw new BadRecordException(
          layout,
          key.bytes(),
          null,
          "the TTL is " + life + "; give at least 1 ms, or null for none");
    }
    return millis;
  }
}
