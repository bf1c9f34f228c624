package dev.rowbind.annotations;

/**
 * Translates between a type of yours and one that a cell can hold. Name the class in {@link
 * Convert}.
 *
 * <p>It needs a constructor without parameters. One instance serves all threads, and never sees a
 * null. The two methods must be inverses, because the stored form is also how the value travels
 * between Flink's operators. An exception while a row is written or read makes it a bad record.
 *
 * @param <J> your type
 * @param <S> the stored type, such as {@code String}, {@code Long} or {@code byte[]}
 */
public interface Converter<J, S> {
  /** Returns the stored form of a value. */
  S toStored(J value);

  /** Returns the value that a stored form stands for. */
  J fromStored(S stored);
}
