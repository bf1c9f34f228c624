package dev.rowbind.sink;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The changes that a lane will send together, at most one for each version of a row. */
final class RowBatch {
  private final Map<RowVersion, RowChange> changes = new LinkedHashMap<>();
  private int records;
  private long weight;
  private long storedBytes;
  private boolean needsStamp;

  void add(RowChange change) {
    records++;
    needsStamp |= change.version().timestamp() == RowVersion.LANE_STAMP;
    RowChange earlier = changes.putIfAbsent(change.version(), change);
    if (earlier != null) {
      count(earlier, -1);
      earlier.absorb(change);
    }
    count(earlier == null ? change : earlier, 1);
  }

  Collection<RowChange> changes() {
    return changes.values();
  }

  int rows() {
    return changes.size();
  }

  /** Returns the number of records that went into this batch, before they merged. */
  int records() {
    return records;
  }

  long weight() {
    return weight;
  }

  long storedBytes() {
    return storedBytes;
  }

  boolean needsStamp() {
    return needsStamp;
  }

  private void count(RowChange change, int sign) {
    weight += sign * change.weight();
    storedBytes += sign * change.storedBytes();
  }
}
