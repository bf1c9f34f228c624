package dev.rowbind.sink;

import dev.rowbind.schema.BadRecordException;
import dev.rowbind.schema.CellWriter;
import dev.rowbind.schema.EncodedRow;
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
  private static final MapChange[] NO_MAPS = {};

  /** A row goes in one request, of which a server takes 256 MiB, and may merge with another. */
  private static final long MAX_ROW_BYTES = 100 << 20;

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
      byte[] cell = nullsAsCells ? layout.nulls().cellFor(layout.slot(slot).type()) : null;
      forNull[slot] = cell == null ? RowChange.REMOVAL : cell;
    }
  }

  /** Returns null for an element that changes nothing. */
  @Nullable RowChange encode(T element) {
    boolean delete = rules.isDelete().apply(element);
    if (delete && rules.ignoreDeletes()) {
      return null;
    }
    EncodedRow row = new EncodedRow(layout, columns.size());
    CellWriter out = new CellWriter(row);
    rules.elements().writeKey(element, delete, out);
    KeyBytes key = row.key();
    RowVersion version = new RowVersion(key, timestamp(element, key));
    if (!delete || layout.namesEntries()) {
      rules.elements().writeColumns(element, out);
    }
    RowChange change = delete ? delete(version, row) : upsert(element, version, row);
    if (change == null || change.storedBytes() == 0) {
      return null;
    }
    if (change.storedBytes() > MAX_ROW_BYTES) {
      throw new BadRecordException(
          layout,
          key.bytes(),
          null,
          "the row has %d bytes with its keys and names, and the limit is %d; spread it over several rows"
              .formatted(change.storedBytes(), MAX_ROW_BYTES));
    }
    if (markers != null) {
      markers.admit(change);
    }
    return change;
  }

  private RowChange delete(RowVersion version, EncodedRow row) {
    if (!layout.namesEntries()) {
      return RowChange.delete(columns, version, maps(version, MapChange.Clearing.DELETE));
    }
    MapChange[] maps = maps(version, MapChange.Clearing.NONE);
    for (int map = 0; map < maps.length; map++) {
      for (EncodedRow entry : row.entries(columns.maps()[map])) {
        maps[map].put(entry.qualifier(), RowChange.REMOVAL, RowChange.NO_TTL);
      }
    }
    return RowChange.upsert(columns, version, row.cells(), maps, RowChange.NO_TTL);
  }

  private @Nullable RowChange upsert(T element, RowVersion version, EncodedRow row) {
    byte[] @Nullable [] cells = row.cells();
    boolean allNull = true;
    for (int slot = layout.keySize(); slot < layout.size(); slot++) {
      byte[] cell = cells[slot];
      if (cell == null) {
        cells[slot] = forNull[slot];
      } else {
        allNull = false;
        checkSize(
            RowChange.cellSize(version.key(), columns.family(slot), columns.qualifier(slot), cell),
            row,
            slot);
      }
    }
    for (int slot : columns.maps()) {
      allNull &= row.entries(slot).stream().allMatch(entry -> entry.cells()[1] == null);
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
    return RowChange.upsert(columns, version, cells, writtenMaps(version, row, ttl), ttl);
  }

  private MapChange[] writtenMaps(RowVersion version, EncodedRow row, long ttl) {
    boolean merges = rules.ignoreNulls() || layout.namesEntries();
    MapChange[] maps = maps(version, merges ? MapChange.Clearing.NONE : MapChange.Clearing.REPLACE);
    for (int map = 0; map < maps.length; map++) {
      int slot = columns.maps()[map];
      for (EncodedRow entry : row.entries(slot)) {
        byte[] qualifier = entry.qualifier();
        byte[] value = entry.cells()[1] == null ? forNull[slot] : entry.cells()[1];
        if (value != null) {
          checkSize(
              RowChange.cellSize(version.key(), columns.family(slot), qualifier, value), entry, 1);
          maps[map].put(qualifier, value, ttl);
        }
      }
    }
    return maps;
  }

  private MapChange[] maps(RowVersion version, MapChange.Clearing clearing) {
    return columns.maps().length == 0
        ? NO_MAPS
        : IntStream.of(columns.maps())
            .mapToObj(slot -> new MapChange(version, columns.family(slot), clearing))
            .toArray(MapChange[]::new);
  }

  private void checkSize(long size, EncodedRow row, int slot) {
    if (size > maxCellSize) {
      throw row.bad(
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
