package dev.rowbind.processor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a layout file says about one encoding, as in {@code DECIMAL(12,2)} or {@code ENUM(NEW,OLD)}.
 *
 * @param precision 0 for a decimal that is stored exactly, and for all other types
 */
record StoredValue(ScalarType type, int precision, int scale, NavigableSet<String> constants) {
  /** Matches what {@link #toString} gives. */
  static final String SYNTAX =
      Stream.of(ScalarType.values())
          .filter(type -> type != ScalarType.ENUM)
          .map(Enum::name)
          .collect(
              joining(
                  "|",
                  "(DECIMAL\\(\\d{1,2},\\d{1,2}\\)|ENUM\\([\\p{javaJavaIdentifierPart},]*\\)|",
                  ")"));

  static StoredValue of(Scalar scalar) {
    return new StoredValue(scalar.type(), scalar.precision(), scalar.scale(), scalar.constants());
  }

  /** Takes text that matches {@link #SYNTAX}. */
  static StoredValue parse(String text) {
    List<String> words = List.of(text.split("[(,)]", 0));
    ScalarType type = ScalarType.valueOf(words.get(0));
    return type == ScalarType.DECIMAL && words.size() > 1
        ? new StoredValue(
            type, Integer.parseInt(words.get(1)), Integer.parseInt(words.get(2)), new TreeSet<>())
        : new StoredValue(type, 0, 0, new TreeSet<>(words.subList(1, words.size())));
  }

  /**
   * Whether all that was stored as this reads unchanged as another encoding.
   *
   * @param namesSomething whether it is a key or a qualifier, which must also be written as before
   */
  boolean readsAs(StoredValue now, boolean namesSomething) {
    if (type != now.type) {
      return now.type == ScalarType.TEXT && (type == ScalarType.ENUM || type == ScalarType.UUID);
    }
    if (type != ScalarType.DECIMAL) {
      return now.constants.containsAll(constants);
    }
    if (precision == 0 || now.precision == 0) {
      return now.precision == 0 && (precision == 0 || !namesSomething);
    }
    return now.precision - now.scale >= precision - scale
        && (namesSomething ? now.scale == scale : now.scale >= scale);
  }

  @Override
  public String toString() {
    if (type == ScalarType.ENUM) {
      return type + "(" + String.join(",", constants) + ")";
    }
    return precision == 0 ? type.name() : type + "(" + precision + "," + scale + ")";
  }
}
