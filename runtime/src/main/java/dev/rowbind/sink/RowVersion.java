package dev.rowbind.sink;

import dev.rowbind.schema.KeyBytes;

/**
 * What changes must share in order to merge.
 *
 * @param timestamp the record's own, or {@link #LANE_STAMP}
 */
record RowVersion(KeyBytes key, long timestamp) {
  /** Stands for the timestamp that the batch will get. */
  static final long LANE_STAMP = 0;
}
