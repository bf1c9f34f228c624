package dev.rowbind.it;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.Ignore;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.sink.HBaseSinkBuilder;

/** A change envelope. It has a key only so that it gets a generated type. */
public record Change(
    @RowKey String key,
    @Family("m") boolean isDelete,
    @Family("m") long millis,
    @Ignore Item after) {
  public static Change upsert(String id, Integer a, Integer b, String text) {
    return new Change(null, false, 0, new Item(id, a, b, text));
  }

  public static Change upsert(String id, int a) {
    return upsert(id, a, null, null);
  }

  public static Change delete(String id) {
    return new Change(id, true, 0, null);
  }

  /** Adds the number that a test uses as a timestamp or as a TTL. */
  public Change at(long millis) {
    return new Change(key, isDelete, millis, after);
  }

  public static HBaseSinkBuilder<Change> sink(HBaseEndpoint hbase) {
    return ItemHBaseSink.changeBuilder(hbase, Change::isDelete, Change::after, Change::key);
  }
}
