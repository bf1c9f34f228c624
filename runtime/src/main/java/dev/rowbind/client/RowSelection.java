package dev.rowbind.client;

import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import dev.rowbind.schema.StoredColumns;
import dev.rowbind.schema.TableLayout;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Asks HBase for a layout's columns, and packs what comes back. Thread-safe. */
final class RowSelection {
  private final StoredColumns columns;
  private final int declared;
  private final NavigableMap<byte[], NavigableSet<byte[]>> families =
      new TreeMap<>(Bytes.BYTES_COMPARATOR);

  RowSelection(TableLayout layout) {
    this.columns = new StoredColumns(layout);
    this.declared = layout.size();
    for (int slot : columns.inStoredOrder()) {
      families
          .computeIfAbsent(columns.family(slot), family -> new TreeSet<>(Bytes.BYTES_COMPARATOR))
          .add(columns.qualifier(slot));
    }
  }

  Get get(KeyBytes key) {
    Get get = new Get(key.bytes());
    // All gets share the sets of qualifiers, which addColumn would build anew for each.
    get.getFamilyMap().putAll(families);
    return get;
  }

  /** Packs a result that is not empty, in one walk over its cells. */
  PackedRow pack(Result result) {
    Cell[] cells = result.rawCells();
    @Nullable Cell[] bySlot = new Cell[columns.size()];
    int next = 0;
    for (int slot : columns.inStoredOrder()) {
      // The cells are those that were asked for, in this same order, less the absent ones.
      if (next < cells.length && holds(cells[next], slot)) {
        bySlot[slot] = cells[next++];
      }
    }
    if (next < cells.length) {
      throw new IllegalStateException(
          "HBase returned a cell that was not asked for: "
              + CellUtil.getCellKeyAsString(cells[next]));
    }

    int size = PackedRow.sizeOfCell(cells[0].getRowLength());
    for (int slot = 1; slot < declared; slot++) {
      Cell cell = bySlot[slot];
      size += PackedRow.sizeOfCell(cell == null ? 0 : cell.getValueLength());
    }
    PackedRow.Builder row = new PackedRow.Builder(size);
    row.add(cells[0].getRowArray(), cells[0].getRowOffset(), cells[0].getRowLength());
    for (int slot = 1; slot < declared; slot++) {
      Cell cell = bySlot[slot];
      if (cell == null) {
        row.addAbsent();
      } else {
        row.add(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
      }
    }
    return row.build();
  }

  private boolean holds(Cell cell, int slot) {
    return CellUtil.matchingQualifier(cell, columns.qualifier(slot))
        && CellUtil.matchingFamily(cell, columns.family(slot));
  }
}
