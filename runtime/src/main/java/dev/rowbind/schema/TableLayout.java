package dev.rowbind.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** What a table's rows hold: the key in slot 0, then the columns. Immutable. */
public final class TableLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final byte[] EMPTY = {};

  /** Never valid UTF-8, so it can stand for null in a text cell without a literal. */
  private static final byte[] NULL_TEXT = {(byte) 0xFF};

  /** To find a key's region the client looks up {@code table,key,99999999999999}, itself a key. */
  private static final int REGION_LOOKUP_OVERHEAD = ",,99999999999999".length();

  private final Slot[] slots;
  private final @Nullable String table;
  private final byte @Nullable [] nullLiteral;
  private final int maxKeyLength;

  private TableLayout(Slot[] slots, @Nullable String table, byte @Nullable [] nullLiteral) {
    this.slots = slots;
    this.table = table;
    this.nullLiteral = nullLiteral;
    int nameLength = table == null ? 0 : table.getBytes(UTF_8).length;
    this.maxKeyLength = Short.MAX_VALUE - nameLength - REGION_LOOKUP_OVERHEAD;
  }

  /** Returns a layout with no table name and no null literal. The key comes first. */
  public static TableLayout of(Slot... slots) {
    return new TableLayout(slots.clone(), null, null);
  }

  /** Returns this layout for the given {@code table} or {@code namespace:table}. */
  public TableLayout withTable(String table) {
    return new TableLayout(slots, table, nullLiteral);
  }

  /** Returns this layout with nulls stored as cells: the literal for text, else empty bytes. */
  public TableLayout withNullLiteral(String literal) {
    return new TableLayout(slots, table, literal.getBytes(UTF_8));
  }

  /** Returns the table's name, if one has been given. */
  public Optional<String> table() {
    return Optional.ofNullable(table);
  }

  /** Returns the text that stands for null, if there is one. */
  public Optional<String> nullLiteral() {
    return Optional.ofNullable(nullLiteral).map(bytes -> new String(bytes, UTF_8));
  }

  /** Returns the number of slots, the key's included. */
  public int size() {
    return slots.length;
  }

  /** Returns the number of leading slots that make up the key. */
  public int keySize() {
    return 1;
  }

  /** Returns the slot at an index. */
  public Slot slot(int index) {
    return slots[index];
  }

  /** Returns all slots, in order. */
  public List<Slot> slots() {
    return List.of(slots);
  }

  /** Returns the families, in the order in which they first appear. */
  public List<String> families() {
    return Stream.of(slots)
        .skip(keySize())
        .map(slot -> requireNonNull(slot.family()))
        .distinct()
        .toList();
  }

  /**
   * Returns the cell that reads as null in a column, or null where every cell is a value. The array
   * is shared and must not be changed.
   */
  @Internal
  public byte @Nullable [] nullCell(int slot) {
    CellType type = slots[slot].type();
    if (type.isText()) {
      return nullLiteral == null ? NULL_TEXT : nullLiteral;
    }
    return type == CellType.BYTES && nullLiteral == null ? null : EMPTY;
  }

  /** Whether the bytes from {@code from} to {@code to}, stored in a column, mean null. */
  boolean readsAsNull(int slot, byte[] data, int from, int to) {
    CellType type = slots[slot].type();
    if (from == to && type != CellType.TEXT) {
      return type != CellType.BYTES || nullLiteral != null;
    }
    return type.isText()
        && ((to - from == 1 && data[from] == NULL_TEXT[0])
            || (nullLiteral != null
                && Arrays.equals(data, from, to, nullLiteral, 0, nullLiteral.length)));
  }

  int maxKeyLength() {
    return maxKeyLength;
  }
}
