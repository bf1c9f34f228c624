package dev.rowbind.sink;

import org.jspecify.annotations.Nullable;

/** Hears what a change sends to HBase. */
interface CellVisitor {
  /**
   * Hears of a delete marker, which hides every version up to and including its own timestamp.
   *
   * @param qualifier null for the whole family
   * @param makesWay whether it takes the millisecond before the change's, so that a cell can follow
   */
  void marker(byte[] family, byte @Nullable [] qualifier, boolean makesWay);

  void value(byte[] family, byte[] qualifier, byte[] value, long ttl);
}
