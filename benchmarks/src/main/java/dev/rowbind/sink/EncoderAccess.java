package dev.rowbind.sink;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.RowMapper;
import dev.rowbind.schema.StoredColumns;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.NullMarked;

/** Lets a benchmark reach the sink's encoder, which is private to its package. */
@NullMarked
public final class EncoderAccess {
  private EncoderAccess() {}

  /** Returns a function from records to their mutations. */
  @SuppressWarnings("NullAway") // It does not see the nullness of a wildcard in another module.
  public static <T> Function<List<T>, ?> of(RowMapper<T, ?> mapper) {

    ChangeRules<T> rules =
        new ChangeRules<T>(
            new ElementMapper.Records<>(mapper),
            record -> false,
            null,
            mapper::ttlOf,
            false,
            false);
    ChangeEncoder<T> encoder =
        new ChangeEncoder<>(
            mapper.layout(), new StoredColumns(mapper.layout()), rules, Integer.MAX_VALUE);
    return records ->
        Mutations.requests(
            records.stream().map(record -> requireNonNull(encoder.encode(record))).toList(), 1);
  }
}
