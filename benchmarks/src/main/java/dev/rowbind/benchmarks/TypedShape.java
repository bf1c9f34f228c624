package dev.rowbind.benchmarks;

import dev.rowbind.schema.RowMapper;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.util.function.SerializableFunction;

/**
 * A {@link Shape} as a class.
 *
 * @param make the record with a row's key and a number's values
 * @param key a row's key
 */
record TypedShape<T, K>(
    RowMapper<T, K> mapper,
    TypeInformation<T> type,
    Maker<T> make,
    SerializableFunction<Long, K> key,
    SerializableFunction<T, Long> checked)
    implements Serializable {
  interface Maker<T> extends Serializable {
    T of(String key, long n);
  }

  static TypedShape<?, ?> of(Shape shape) {
    return switch (shape) {
      case SIX, LONG_KEY -> six(shape, Rows.Six::of);
      case LARGE_VALUE -> {
        String large = "x".repeat(Shape.LARGE_VALUE_BYTES);
        yield six(
            shape,
            (key, n) ->
                new Rows.Six(
                    key, (int) n, "name-" + n, n * Shape.FACTOR, n * 0.5, n % 2 == 0, large));
      }
      case ONE ->
          new TypedShape<>(
              Rows_OneHBaseMapper.INSTANCE,
              Rows_OneHBaseMapper.typeInfo(),
              (key, n) -> new Rows.One(key, n * Shape.FACTOR),
              shape::key,
              Rows.One::q3);
      case MAP ->
          new TypedShape<>(
              Rows_TaggedHBaseMapper.INSTANCE,
              Rows_TaggedHBaseMapper.typeInfo(),
              (key, n) -> new Rows.Tagged(key, n * Shape.FACTOR, Shape.tags(n)),
              shape::key,
              Rows.Tagged::q3);
      case MANY, MOSTLY_NULL ->
          new TypedShape<>(
              Rows_ManyHBaseMapper.INSTANCE,
              Rows_ManyHBaseMapper.typeInfo(),
              (key, n) -> {
                Rows.Fifty rest = shape == Shape.MANY ? Rows.Fifty.of(n) : null;
                return new Rows.Many(
                    key,
                    n * Shape.FACTOR,
                    Rows.Fifty.of(n),
                    rest,
                    rest,
                    rest,
                    rest,
                    rest,
                    rest,
                    rest,
                    rest,
                    rest);
              },
              shape::key,
              Rows.Many::q3);
      case COMPOSITE ->
          new TypedShape<>(
              Rows_KeyedHBaseMapper.INSTANCE,
              Rows_KeyedHBaseMapper.typeInfo(),
              (key, n) -> new Rows.Keyed(key, n, n * Shape.FACTOR, "a description of row " + n),
              row -> new Rows_KeyedKey(shape.key(row), row),
              Rows.Keyed::q3);
    };
  }

  private static TypedShape<Rows.Six, String> six(Shape shape, Maker<Rows.Six> make) {
    return new TypedShape<>(
        Rows_SixHBaseMapper.INSTANCE,
        Rows_SixHBaseMapper.typeInfo(),
        make,
        shape::key,
        Rows.Six::q3);
  }
}
