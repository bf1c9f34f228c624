package dev.rowbind.lookup;

import dev.rowbind.schema.KeyRange;
import dev.rowbind.schema.PackedRow;
import dev.rowbind.schema.UserFunctions;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * One join of a stream with a table: what to ask for each record, and what to make of the answer.
 */
sealed interface Join<I, T, K, O> extends Serializable {
  CompletableFuture<List<PackedRow>> fetch(I input, HBaseReader<T, K> reader);

  /** Whether a record without rows has a result too. */
  boolean isLeft();

  O result(I input, List<T> rows) throws Exception;

  record ByKey<I, T, K, O>(
      SerializableFunction<I, @Nullable K> key, Joiner<I, @Nullable T, O> joiner, boolean isLeft)
      implements Join<I, T, K, O> {
    public ByKey {
      UserFunctions.checked(key, "The join's key function");
      UserFunctions.checked(joiner, "The join's result function");
    }

    @Override
    public CompletableFuture<List<PackedRow>> fetch(I input, HBaseReader<T, K> reader) {
      return reader.fetch(key.apply(input));
    }

    @Override
    public O result(I input, List<T> rows) throws Exception {
      return joiner.join(input, rows.isEmpty() ? null : rows.get(0));
    }
  }

  record ByRange<I, T, K, O>(
      SerializableFunction<I, @Nullable KeyRange<K>> range, int limit, Joiner<I, List<T>, O> joiner)
      implements Join<I, T, K, O> {
    public ByRange {
      UserFunctions.checked(range, "The join's range function");
      UserFunctions.checked(joiner, "The join's result function");
    }

    @Override
    public CompletableFuture<List<PackedRow>> fetch(I input, HBaseReader<T, K> reader) {
      return reader.fetchAll(range.apply(input), limit);
    }

    @Override
    public boolean isLeft() {
      return true;
    }

    @Override
    public O result(I input, List<T> rows) throws Exception {
      return joiner.join(input, rows);
    }
  }
}
