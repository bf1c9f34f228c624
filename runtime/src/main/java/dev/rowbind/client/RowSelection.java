package dev.rowbind.client;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.ByteRange;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import dev.rowbind.schema.StoredColumns;
import dev.rowbind.schema.TableLayout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** Asks HBase for a layout's columns, and packs what comes back. Thread-safe. */
final class RowSelection {
  private static final byte[] PRESENCE = Bytes.toBytes(StoredColumns.PRESENCE);

  private final TableLayout layout;
  private final StoredColumns columns;
  private final boolean hasTimestamp;

  /** The qualifiers of each family, or null for all of them, as HBase has it. */
  private final NavigableMap<byte[], @Nullable NavigableSet<byte[]>> families =
      new TreeMap<>(Bytes.BYTES_COMPARATOR);

  /** The slots in the order in which their cells arrive. A map stands for its whole family. */
  private final int[] arrival;

  RowSelection(TableLayout layout) {
    this.layout = layout;
    this.columns = new StoredColumns(layout);
    this.hasTimestamp = layout.timestampName().isPresent();
    for (int slot : columns.inStoredOrder()) {
      requireNonNull(
              families.computeIfAbsent(
                  columns.family(slot), family -> new TreeSet<>(Bytes.BYTES_COMPARATOR)))
          .add(columns.qualifier(slot));
    }
    IntStream.of(columns.maps()).forEach(slot -> families.put(columns.family(slot), null));
    this.arrival =
        IntStream.concat(
                IntStream.of(columns.maps()),
                IntStream.of(columns.inStoredOrder())
                    .filter(slot -> families.get(columns.family(slot)) != null))
            .boxed()
            .sorted(Comparator.comparing(columns::family, Bytes.BYTES_COMPARATOR))
            .mapToInt(slot -> slot)
            .toArray();
  }

  Get get(KeyBytes key) {
    Get get = new Get(key.bytes());
    // All gets share the sets of qualifiers, which addColumn would build anew for each.
    get.getFamilyMap().putAll(families);
    return get;
  }

  /** Returns a scan of ranges that are in order. */
  Scan scan(List<ByteRange> ranges) {
    Scan scan =
        new Scan()
            .withStartRow(ranges.get(0).start())
            .withStopRow(stop(ranges.get(ranges.size() - 1)));
    scan.getFamilyMap().putAll(families);
    if (ranges.size() > 1) {
      scan.setFilter(
          new MultiRowRangeFilter(
              ranges.stream()
                  .map(
                      range ->
                          new MultiRowRangeFilter.RowRange(range.start(), true, stop(range), false))
                  .collect(Collectors.toList())));
    }
    return scan;
  }

  /** Whether a cell is one that this asks for. */
  boolean selects(Cell cell) {
    byte[] family = CellUtil.cloneFamily(cell);
    NavigableSet<byte[]> qualifiers = families.get(family);
    return qualifiers == null
        ? families.containsKey(family)
        : qualifiers.contains(CellUtil.cloneQualifier(cell));
  }

  /** Packs the selected cells of a row, of which there is at least one, in one walk over them. */
  PackedRow pack(Cell[] cells) {
    // By slot: the first of its cells, the one after its last, and their packed length.
    int[] spans = new int[3 * columns.size()];
    int next = 0;
    for (int slot : arrival) {
      spans[3 * slot] = next;
      if (isMap(slot)) {
        for (;
            next < cells.length && CellUtil.matchingFamily(cells[next], columns.family(slot));
            next++) {
          spans[3 * slot + 2] +=
              isEntry(cells[next])
                  ? PackedRow.sizeOfItem(cells[next].getQualifierLength())
                      + PackedRow.sizeOfItem(cells[next].getValueLength())
                  : 0;
        }
      } else if (next < cells.length && holds(cells[next], slot)) {
        spans[3 * slot + 2] = cells[next++].getValueLength();
      }
      spans[3 * slot + 1] = next;
    }
    if (next < cells.length) {
      throw new IllegalStateException(
          "HBase returned a cell that was not asked for: "
              + CellUtil.getCellKeyAsString(cells[next]));
    }
    return pack(cells, spans);
  }

  private PackedRow pack(Cell[] cells, int[] spans) {
    int size =
        PackedRow.sizeOfItem(cells[0].getRowLength())
            + (hasTimestamp ? PackedRow.sizeOfItem(Long.BYTES) : 0);
    for (int slot = layout.keySize(); slot < layout.size(); slot++) {
      size += PackedRow.sizeOfItem(layout.isRead(slot) ? spans[3 * slot + 2] : 0);
    }
    PackedRow.Builder row = new PackedRow.Builder(size);
    row.add(cells[0].getRowArray(), cells[0].getRowOffset(), cells[0].getRowLength());
    for (int slot = layout.keySize(); slot < layout.size(); slot++) {
      if (!layout.isRead(slot) || spans[3 * slot] == spans[3 * slot + 1]) {
        row.addAbsent();
      } else if (isMap(slot)) {
        row.open(spans[3 * slot + 2]);
        Arrays.stream(cells, spans[3 * slot], spans[3 * slot + 1])
            .filter(this::isEntry)
            .forEach(cell -> addEntry(cell, row));
      } else {
        addValue(cells[spans[3 * slot]], row);
      }
    }
    if (hasTimestamp) {
      row.add(
          Bytes.toBytes(Stream.of(cells).mapToLong(Cell::getTimestamp).max().orElseThrow()),
          0,
          Long.BYTES);
    }
    return row.build();
  }

  private boolean isMap(int slot) {
    return !columns.isPresence(slot) && layout.slot(slot).isMap();
  }

  private boolean isEntry(Cell cell) {
    return columns.size() == layout.size() || !CellUtil.matchingQualifier(cell, PRESENCE);
  }

  private boolean holds(Cell cell, int slot) {
    return CellUtil.matchingQualifier(cell, columns.qualifier(slot))
        && CellUtil.matchingFamily(cell, columns.family(slot));
  }

  private static void addEntry(Cell cell, PackedRow.Builder row) {
    row.add(cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength());
    addValue(cell, row);
  }

  private static void addValue(Cell cell, PackedRow.Builder row) {
    row.add(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
  }

  private static byte[] stop(ByteRange range) {
    return Objects.requireNonNullElse(range.stop(), HConstants.EMPTY_END_ROW);
  }
}
