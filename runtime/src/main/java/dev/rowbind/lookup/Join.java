package dev.rowbind.lookup;

import java.io.Serializable;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * One join of a stream with a table.
 *
 * @param left whether a record without a row has a result too
 */
record Join<I, T, K, O>(
    SerializableFunction<I, @Nullable K> key,
    Joiner<I, @Nullable T, O> joiner,
    boolean left,
    boolean ordered,
    int capacity)
    implements Serializable {

  O result(I input, @Nullable T row) throws Exception {
    return joiner.join(input, row);
  }
}
