package dev.rowbind.sink;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.BadRecordException;
import dev.rowbind.schema.CellType;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.Slot;
import dev.rowbind.schema.TableLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the latest delete markers of records with their own timestamps.
 *
 * <p>In HBase a marker hides every cell with its timestamp, also one written after it. Such a write
 * would succeed and be lost, so it is refused here.
 */
final class RecentMarkers {
  private static final long MAX_BYTES = 16 << 20;
  private static final int HEAP_PER_MARKER = 200;

  private final TableLayout layout;

  /** The markers, oldest first. */
  private final Set<Marker> markers = new LinkedHashSet<>();

  private long bytes;

  /**
   * A column's marker, or all those of a row's delete.
   *
   * @param column null for the whole row
   */
  private record Marker(RowVersion version, @Nullable KeyBytes column) {
    static Marker of(RowVersion version, byte[] family, byte[] qualifier) {
      return new Marker(version, new KeyBytes(Bytes.add(family, new byte[] {':'}, qualifier)));
    }

    long weight() {
      return (long) HEAP_PER_MARKER
          + version.key().bytes().length
          + (column == null ? 0 : column.bytes().length);
    }
  }

  /** Spares the search by column as long as only whole rows have been deleted. */
  private boolean hasColumns;

  RecentMarkers(TableLayout layout) {
    this.layout = layout;
  }

  /** Throws if a known marker would hide part of the change, and else notes the change's own. */
  void admit(RowChange change) {
    RowVersion version = change.version();
    if (change.deletesRow()) {
      remember(new Marker(version, null));
      return;
    }
    boolean rowDeleted = markers.contains(new Marker(version, null));
    List<Marker> added = new ArrayList<>();
    change.emit(
        new CellVisitor() {
          @Override
          public void marker(byte[] family, byte @Nullable [] qualifier, boolean makesWay) {
            if (!makesWay) {
              added.add(Marker.of(version, family, requireNonNull(qualifier)));
            }
          }

          @Override
          public void value(byte[] family, byte[] qualifier, byte[] value, long ttl) {
            if (rowDeleted
                || (hasColumns && markers.contains(Marker.of(version, family, qualifier)))) {
              throw hidden(
                  version,
                  Slot.column(Bytes.toString(family), Bytes.toString(qualifier), CellType.BYTES));
            }
          }
        });
    hasColumns |= !added.isEmpty();
    added.forEach(this::remember);
  }

  private void remember(Marker marker) {
    bytes += markers.add(marker) ? marker.weight() : 0;
    for (Iterator<Marker> oldest = markers.iterator(); bytes > MAX_BYTES; oldest.remove()) {
      bytes -= oldest.next().weight();
    }
  }

  private BadRecordException hidden(RowVersion version, Slot column) {
    return new BadRecordException(
        layout,
        version.key().bytes(),
        column,
        "the column was deleted at this same timestamp, %d, and HBase would hide the new value for good; give the later record a higher timestamp"
            .formatted(version.timestamp()));
  }
}
