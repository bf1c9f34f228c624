package dev.rowbind.sql;

import java.io.Serializable;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Finds the row that a retraction is about. */
record RowMatcher(DynamicTableSink.DataStructureConverter converter) implements Serializable {
  void open(ClassLoader loader) {
    converter.open(RuntimeConverter.Context.create(loader));
  }

  /**
   * Returns the index of the oldest of the rows that differ least, since a column such as NOW()
   * differs in a retraction. For that reason, any other difference outweighs those in times.
   *
   * @param exactly whether to return -1 instead of a row that differs
   */
  int find(RowData retraction, List<RowData> rows, boolean exactly) {
    List<@Nullable Object> wanted = values(retraction);
    int best = -1;
    long fewest = exactly ? 1 : Long.MAX_VALUE;
    for (int index = 0; index < rows.size() && fewest > 0; index++) {
      List<@Nullable Object> found = values(rows.get(index));
      long differences =
          wanted.size() != found.size()
              ? Integer.MAX_VALUE
              : IntStream.range(0, wanted.size())
                  .filter(i -> !Objects.deepEquals(wanted.get(i), found.get(i)))
                  .mapToLong(i -> wanted.get(i) instanceof Temporal ? 1 : wanted.size())
                  .sum();
      if (differences < fewest) {
        best = index;
        fewest = differences;
      }
    }
    return best;
  }

  /**
   * Returns a row's values, its families' too, as plain objects: Flink's own are equal only within
   * one class.
   */
  private List<@Nullable Object> values(RowData row) {
    List<@Nullable Object> values = new ArrayList<>();
    flatten(converter.toExternal(row), values);
    return values;
  }

  private static void flatten(@Nullable Object value, List<@Nullable Object> values) {
    if (value instanceof Row row) {
      IntStream.range(0, row.getArity()).forEach(field -> flatten(row.getField(field), values));
    } else {
      values.add(value);
    }
  }
}
