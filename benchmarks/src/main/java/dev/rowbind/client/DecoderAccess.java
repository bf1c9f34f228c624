package dev.rowbind.client;

import dev.rowbind.schema.CellReader;
import dev.rowbind.schema.RowMapper;
import java.util.function.Function;
import org.apache.hadoop.hbase.client.Result;
import org.jspecify.annotations.NullMarked;

/** Lets a benchmark reach the client's packing of rows, which is private to its package. */
@NullMarked
public final class DecoderAccess {
  private DecoderAccess() {}

  /** Returns a function from HBase's result to a record. */
  public static <T> Function<Result, T> of(RowMapper<T, ?> mapper) {
    RowSelection selection = new RowSelection(mapper.layout());
    return result ->
        mapper.read(new CellReader(mapper.layout(), selection.pack(result.rawCells())));
  }
}
