package dev.rowbind.sink;

import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.StoredColumns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellBuilder;
import org.apache.hadoop.hbase.CellBuilderFactory;
import org.apache.hadoop.hbase.CellBuilderType;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;

/** Turns changes into HBase's puts and deletes, without copying any value. */
final class Mutations {
  /** A server logs a warning for more actions in a request, and can be set to refuse it. */
  private static final int MAX_ACTIONS = 4_900;

  /** Far enough below the 256 MiB that a server takes to leave room for one more large row. */
  private static final long MAX_REQUEST_BYTES = 32 << 20;

  private final StoredColumns columns;
  private final CellBuilder cell = CellBuilderFactory.create(CellBuilderType.SHALLOW_COPY);

  Mutations(StoredColumns columns) {
    this.columns = columns;
  }

  /** A row's mutations stay side by side in one request, so that no reader sees half of them. */
  List<List<Mutation>> requests(Collection<RowChange> changes, long laneStamp) {
    List<List<Mutation>> requests = new ArrayList<>();
    List<Mutation> request = null;
    long bytes = 0;
    for (RowChange change : changes) {
      if (request == null || request.size() >= MAX_ACTIONS || bytes >= MAX_REQUEST_BYTES) {
        request = new ArrayList<>();
        requests.add(request);
        bytes = 0;
      }
      long own = change.version().timestamp();
      long stamp = own == RowVersion.LANE_STAMP ? laneStamp : own;
      addDelete(change, stamp, request);
      addPuts(change, stamp, request);
      bytes += change.storedBytes();
    }
    return requests;
  }

  private void addDelete(RowChange change, long stamp, List<Mutation> request) {
    Delete delete = null;
    for (int slot : columns.inStoredOrder()) {
      if (change.removes(slot) || change.clearsBeforeWriting(slot)) {
        if (delete == null) {
          delete = new Delete(change.version().key().bytes(), stamp, newFamilyMap());
          request.add(delete);
        }
        // A marker hides its own millisecond too. So it takes the one before if a cell follows it,
        // or may follow it: a later record of nulls with the same timestamp.
        boolean makesWay =
            !change.removes(slot) || (columns.isPresence(slot) && !change.deletesRow());
        add(delete, slot, Cell.Type.DeleteColumn, makesWay ? stamp - 1 : stamp, RowChange.REMOVAL);
      }
    }
  }

  /**
   * A TTL covers a whole put, so a new put starts wherever the TTL differs from the cell before.
   */
  private void addPuts(RowChange change, long stamp, List<Mutation> request) {
    Put put = null;
    long putTtl = RowChange.NO_TTL;
    for (int slot : columns.inStoredOrder()) {
      byte[] value = change.value(slot);
      if (value != null) {
        if (put == null || putTtl != change.ttl(slot)) {
          putTtl = change.ttl(slot);
          put = newPut(change.version().key(), stamp, putTtl);
          request.add(put);
        }
        add(put, slot, Cell.Type.Put, stamp, value);
      }
    }
  }

  private static Put newPut(KeyBytes key, long stamp, long ttl) {
    Put put = new Put(key.bytes(), stamp, newFamilyMap());
    // The server adds the two, and on overflow would expire the cell at once.
    return ttl == RowChange.NO_TTL || ttl > Long.MAX_VALUE - stamp ? put : put.setTTL(ttl);
  }

  private void add(Mutation mutation, int slot, Cell.Type type, long stamp, byte[] value) {
    byte[] family = columns.family(slot);
    mutation
        .getFamilyCellMap()
        .computeIfAbsent(family, name -> new ArrayList<>(4))
        .add(
            cell.setRow(mutation.getRow())
                .setFamily(family)
                .setQualifier(columns.qualifier(slot))
                .setTimestamp(stamp)
                .setType(type)
                .setValue(value)
                .build());
  }

  private static NavigableMap<byte[], List<Cell>> newFamilyMap() {
    return new TreeMap<>(Bytes.BYTES_COMPARATOR);
  }
}
