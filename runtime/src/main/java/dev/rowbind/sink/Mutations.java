package dev.rowbind.sink;

import java.util.ArrayList;
import java.util.Arrays;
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
import org.jspecify.annotations.Nullable;

/** Turns changes into HBase's puts and deletes, without copying any value. */
final class Mutations implements CellVisitor {
  /** A server logs a warning for more actions in a request, and can be set to refuse it. */
  private static final int MAX_ACTIONS = 4_900;

  /** Far enough below the 256 MiB that a server takes to leave room for one more large row. */
  private static final long MAX_REQUEST_BYTES = 32 << 20;

  private final CellBuilder cell;
  private final List<Mutation> request;
  private final byte[] row;
  private final long stamp;
  private @Nullable Delete delete;
  private @Nullable Put put;
  private long putTtl;
  private @Nullable Mutation lastMutation;
  private byte @Nullable [] lastFamily;
  private List<Cell> lastCells = List.of();

  private Mutations(CellBuilder cell, List<Mutation> request, byte[] row, long stamp) {
    this.cell = cell;
    this.request = request;
    this.row = row;
    this.stamp = stamp;
  }

  /** A row's mutations stay side by side in one request, so that no reader sees half of them. */
  static List<List<Mutation>> requests(Collection<RowChange> changes, long laneStamp) {
    CellBuilder cell = CellBuilderFactory.create(CellBuilderType.SHALLOW_COPY);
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
      change.emit(
          new Mutations(
              cell,
              request,
              change.version().key().bytes(),
              own == RowVersion.LANE_STAMP ? laneStamp : own));
      bytes += change.storedBytes();
    }
    return requests;
  }

  @Override
  public void marker(byte[] family, byte @Nullable [] qualifier, boolean makesWay) {
    if (delete == null) {
      delete = new Delete(row, stamp, newFamilyMap());
      request.add(delete);
    }
    cell.setType(qualifier == null ? Cell.Type.DeleteFamily : Cell.Type.DeleteColumn)
        .setTimestamp(makesWay ? stamp - 1 : stamp);
    add(delete, family, qualifier == null ? RowChange.REMOVAL : qualifier, RowChange.REMOVAL);
  }

  /**
   * A TTL covers a whole put, so a new put starts wherever the TTL differs from the cell before.
   */
  @Override
  public void value(byte[] family, byte[] qualifier, byte[] value, long ttl) {
    if (put == null || putTtl != ttl) {
      put = new Put(row, stamp, newFamilyMap());
      putTtl = ttl;
      // The server adds the two, and on overflow would expire the cell at once.
      if (ttl != RowChange.NO_TTL && ttl <= Long.MAX_VALUE - stamp) {
        put.setTTL(ttl);
      }
      request.add(put);
    }
    cell.setType(Cell.Type.Put).setTimestamp(stamp);
    add(put, family, qualifier, value);
  }

  @SuppressWarnings(
      "ReferenceEquality") // Columns of one family share its array, and come in a run.
  private void add(Mutation mutation, byte[] family, byte[] qualifier, byte[] value) {
    if (mutation != lastMutation || family != lastFamily) {
      lastMutation = mutation;
      lastFamily = family;
      lastCells = mutation.getFamilyCellMap().computeIfAbsent(family, name -> new ArrayList<>(4));
    }
    lastCells.add(
        cell.setRow(row).setFamily(family).setQualifier(qualifier).setValue(value).build());
  }

  private static NavigableMap<byte[], List<Cell>> newFamilyMap() {
    return new TreeMap<>(Arrays::compareUnsigned);
  }
}
