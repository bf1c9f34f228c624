package dev.rowbind.lookup;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Makes a join's result from a record of the stream and its row.
 *
 * @param <I> the records of the stream
 * @param <T> the records of the table
 * @param <O> the results
 */
@FunctionalInterface
public interface Joiner<I, T extends @Nullable Object, O> extends Serializable {
  /** Returns the result. It runs on the task's thread, and may keep or change the row. */
  O join(I input, T row) throws Exception;
}
