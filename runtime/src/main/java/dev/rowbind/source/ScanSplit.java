package dev.rowbind.source;

import dev.rowbind.schema.ByteRanges;
import dev.rowbind.schema.KeySelection;
import dev.rowbind.schema.TableLayout;
import java.nio.ByteBuffer;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The keys that one scan has yet to read. They are not tied to the region that they were cut from.
 *
 * @param merged whether salt buckets are read side by side, in the order of keys
 */
record ScanSplit(int id, boolean merged, ByteRanges keys) implements SourceSplit {
  static ScanSplit read(ByteBuffer in) {
    return new ScanSplit(in.getInt(), in.get() != 0, ByteRanges.read(in));
  }

  /** Checkpoints hold this format. */
  byte[] toBytes() {
    return Bytes.add(Bytes.toBytes(id), Bytes.toBytes(merged), keys.toBytes());
  }

  @Override
  public String splitId() {
    return Integer.toString(id);
  }

  /** Returns what is left once a row has been read. */
  ScanSplit after(byte[] rowKey, TableLayout layout) {

    return new ScanSplit(
        id,
        merged,
        merged ? keys.intersect(new KeySelection(layout).after(rowKey)) : keys.after(rowKey));
  }
}
