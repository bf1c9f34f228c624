package dev.rowbind.sink;

import dev.rowbind.schema.BadRecordException;
import dev.rowbind.schema.TableLayout;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Remembers the latest delete markers of records with their own timestamps.
 *
 * <p>In HBase a marker hides every cell with its timestamp, also one written after it. Such a write
 * would succeed and be lost, so it is refused here.
 */
final class RecentMarkers {
  private static final long MAX_BYTES = 16 << 20;
  private static final int HEAP_PER_ENTRY = 160;

  private final TableLayout layout;

  /** The marked slots of each row version, oldest first. */
  private final Map<RowVersion, BitSet> marked = new LinkedHashMap<>();

  private long bytes;

  RecentMarkers(TableLayout layout) {
    this.layout = layout;
  }

  /** Throws if a known marker would hide part of the change, and else notes the change's own. */
  void admit(RowChange change) {
    RowVersion version = change.version();
    BitSet slots = marked.get(version);
    if (slots != null) {
      slots.stream()
          .filter(slot -> change.value(slot) != null)
          .findFirst()
          .ifPresent(
              slot -> {
                throw hidden(version, slot);
              });
    }
    for (int slot = layout.keySize(); slot < layout.size(); slot++) {
      if (change.removes(slot)) {
        if (slots == null) {
          slots = remember(version);
        }
        slots.set(slot);
      }
    }
  }

  private BitSet remember(RowVersion version) {
    bytes += weight(version);
    for (Iterator<RowVersion> oldest = marked.keySet().iterator();
        bytes > MAX_BYTES;
        oldest.remove()) {
      bytes -= weight(oldest.next());
    }
    BitSet slots = new BitSet();
    marked.put(version, slots);
    return slots;
  }

  private long weight(RowVersion version) {
    return (long) HEAP_PER_ENTRY + version.key().bytes().length + layout.size() / Byte.SIZE;
  }

  private BadRecordException hidden(RowVersion version, int slot) {
    return new BadRecordException(
        layout,
        version.key().bytes(),
        layout.slot(slot),
        "the column was deleted at this same timestamp, %d, and HBase would hide the new value for good; give the later record a higher timestamp"
            .formatted(version.timestamp()));
  }
}
