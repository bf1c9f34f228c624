package dev.rowbind.schema;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One value of a row: the key or a column. Mappers address it by its index in a {@link
 * TableLayout}.
 *
 * @param family the column's family, or null for the key
 * @param name the column's qualifier, or the name that the key goes by
 * @param type the encoding
 * @param precision a decimal's digits in all, or 0 where values are stored exactly
 * @param scale a decimal's digits after the point
 */
public record Slot(@Nullable String family, String name, CellType type, int precision, int scale)
    implements Serializable {

  /** Describes the row key. */
  public static Slot key(String name, CellType type) {
    return new Slot(null, name, type, 0, 0);
  }

  /** Describes a column. */
  public static Slot column(String family, String qualifier, CellType type) {
    return new Slot(family, qualifier, type, 0, 0);
  }

  /** Returns this decimal with a fixed precision and scale. */
  public Slot withDigits(int precision, int scale) {
    return new Slot(family, name, type, precision, scale);
  }

  /** Whether this is the row key. */
  public boolean isKey() {
    return family == null;
  }

  /** Returns {@code family:qualifier}, or the key's name. */
  @Override
  public String toString() {
    return isKey() ? name : family + ":" + name;
  }
}
