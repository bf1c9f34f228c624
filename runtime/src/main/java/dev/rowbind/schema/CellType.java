package dev.rowbind.schema;

import java.util.UUID;

/** The kinds of value that a cell or a key holds, each with one stored encoding. */
public enum CellType {
  /** UTF-8. */
  TEXT,
  /** The constant's name, as text. */
  ENUM,
  /** The 36 characters of the usual notation, as text. */
  UUID,
  /** The bytes as they are. */
  BYTES,
  /** 0xFF or 0x00. */
  BOOLEAN,
  /** One byte. */
  BYTE,
  /** Two bytes, big-endian. */
  SHORT,
  /** Four bytes, big-endian. */
  INT,
  /** Eight bytes, big-endian. */
  LONG,
  /** Four bytes of IEEE 754. */
  FLOAT,
  /** Eight bytes of IEEE 754. */
  DOUBLE,
  /** Four bytes of scale, then the unscaled value. */
  DECIMAL,
  /** Four bytes of days since 1970-01-01. */
  DATE,
  /** Four bytes of milliseconds of the day, then four of nanoseconds unless those are zero. */
  TIME,
  /** A date and time taken as UTC, stored like an {@link #INSTANT}. */
  TIMESTAMP,
  /** Eight bytes of epoch milliseconds, then four of nanoseconds unless those are zero. */
  INSTANT,
  /** Eight bytes of milliseconds, then four of nanoseconds unless those are zero. */
  DURATION;

  /** Whether values are stored as UTF-8, which decides how a null is stored. */
  public boolean isText() {
    return this == TEXT || this == ENUM || this == UUID;
  }
}
