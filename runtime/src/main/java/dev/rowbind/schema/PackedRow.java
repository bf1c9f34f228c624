package dev.rowbind.schema;

import org.apache.flink.annotation.Internal;

/**
 * A stored row in one run of bytes, which is how rows are cached and handed to a {@link
 * CellReader}. Each slot is a varint, 0 for no cell or else the length plus one, and then the cell.
 * The format lives in memory only.
 */
@Internal
public final class PackedRow {
  private static final int VARINT_BITS = 7;
  private static final int VARINT_MASK = 0x7F;

  private final byte[] data;

  private PackedRow(byte[] data) {
    this.data = data;
  }

  /**
   * Returns the number of bytes that a cell takes; one that is absent takes as many as if empty.
   */
  public static int sizeOfCell(int length) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(length + 1);
    return length + (bits + VARINT_BITS - 1) / VARINT_BITS;
  }

  /** Returns the number of bytes that this row takes. */
  public int size() {
    return data.length;
  }

  byte[] data() {
    return data;
  }

  /**
   * Returns each slot's start and end in {@link #data}, side by side; an absent cell starts at 0.
   */
  int[] bounds(int slots) {
    int[] bounds = new int[2 * slots];
    int position = 0;
    for (int slot = 0; slot < slots; slot++) {
      int header = 0;
      byte next;
      int shift = 0;
      do {
        next = data[position++];
        header |= (next & VARINT_MASK) << shift;
        shift += VARINT_BITS;
      } while (next < 0);
      if (header != 0) {
        bounds[2 * slot] = position;
        position += header - 1;
        bounds[2 * slot + 1] = position;
      }
    }
    return bounds;
  }

  /** Packs one row, slot by slot. */
  public static final class Builder {
    private final byte[] data;
    private int position;

    /** Starts a row whose slots add up to the given {@link #sizeOfCell size}. */
    public Builder(int size) {
      this.data = new byte[size];
    }

    /** Adds a slot that has no cell. */
    public void addAbsent() {
      position++;
    }

    /** Adds a slot with a copy of the given bytes. */
    public void add(byte[] source, int offset, int length) {
      int header = length + 1;
      for (; header > VARINT_MASK; header >>>= VARINT_BITS) {
        data[position++] = (byte) (header | ~VARINT_MASK);
      }
      data[position++] = (byte) header;
      System.arraycopy(source, offset, data, position, length);
      position += length;
    }

    /** Returns the row. */
    public PackedRow build() {
      return new PackedRow(data);
    }
  }
}
