package dev.rowbind.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.annotation.Internal;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The names, as bytes, of every column that Rowbind reads or writes in a table.
 *
 * <p>Declared columns keep their slots. Without a null literal, each family also has a
 * <em>presence</em> column, whose empty cell makes a row of nulls exist; those take the slots after
 * the declared ones. The arrays that this class returns are shared and must not be changed.
 */
@Internal
public final class StoredColumns {
  /** The qualifier of the presence column. */
  public static final String PRESENCE = "_rowbind";

  private final byte[][] families;
  private final byte[][] qualifiers;
  private final int declared;
  private final int[] sorted;
  private final int[] maps;

  /** Lists the columns of a layout. */
  public StoredColumns(TableLayout layout) {
    List<Slot> slots = new ArrayList<>(layout.slots());
    Map<String, byte[]> familyNames = new HashMap<>();
    for (String family : layout.families()) {
      familyNames.put(family, Bytes.toBytes(family));
      if (layout.nullLiteral().isEmpty()) {
        slots.add(Slot.column(family, PRESENCE, CellType.BYTES));
      }
    }
    declared = layout.size();
    families = new byte[slots.size()][];
    qualifiers = new byte[slots.size()][];
    for (int slot = layout.keySize(); slot < slots.size(); slot++) {
      families[slot] = requireNonNull(familyNames.get(slots.get(slot).family()));
      qualifiers[slot] = Bytes.toBytes(slots.get(slot).name());
    }
    sorted =
        IntStream.range(layout.keySize(), slots.size())
            .filter(slot -> !slots.get(slot).isMap())
            .boxed()
            .sorted(
                Comparator.comparing(this::family, Bytes.BYTES_COMPARATOR)
                    .thenComparing(this::qualifier, Bytes.BYTES_COMPARATOR))
            .mapToInt(slot -> slot)
            .toArray();
    maps = IntStream.range(0, declared).filter(slot -> slots.get(slot).isMap()).toArray();
  }

  /** Returns the number of slots: the layout's, and the presence columns'. */
  public int size() {
    return families.length;
  }

  /** Returns the slots of all columns, in the order in which HBase keeps them. */
  public int[] inStoredOrder() {
    return sorted;
  }

  /** Returns the slots of the maps, which have a family and no qualifier. */
  public int[] maps() {
    return maps;
  }

  /** Whether a slot is a presence column. */
  public boolean isPresence(int slot) {
    return slot >= declared;
  }

  /** Returns a column's family. Columns of one family share one array. */
  public byte[] family(int slot) {
    return families[slot];
  }

  /** Returns a column's qualifier. */
  public byte[] qualifier(int slot) {
    return qualifiers[slot];
  }
}
