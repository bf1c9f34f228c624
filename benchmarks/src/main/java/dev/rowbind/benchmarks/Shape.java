package dev.rowbind.benchmarks;

import static java.util.stream.Collectors.toMap;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What a table's rows look like, in SQL. It names no class of Rowbind's, since Apache's JVM has
 * none.
 */
enum Shape {
  SIX,
  ONE,
  MANY,
  MOSTLY_NULL,
  LARGE_VALUE,
  LONG_KEY,
  COMPOSITE,
  MAP;

  /** The row made from the number n holds n times this in {@code f2:q3}. */
  static final long FACTOR = 31;

  static final int LARGE_VALUE_BYTES = 100_000;
  static final int MAP_ENTRIES = 10_000;
  static final int ROWS_PER_PREFIX = 10;

  /** Multiplying by an odd number scatters the keys and keeps them distinct. */
  String key(long row) {
    String key =
        HexFormat.of()
            .toHexDigits((this == COMPOSITE ? row / ROWS_PER_PREFIX : row) * 0x9E3779B97F4A7C15L);
    return this == LONG_KEY ? key.repeat(64) : key;
  }

  /**
   * Returns each family's columns, as name, type and an expression over {@code n}. A map has none.
   */
  Map<String, List<List<String>>> families() {
    List<String> checked = List.of("q3", "BIGINT", "n * " + FACTOR);
    List<String> text =
        List.of(
            "q6",
            "STRING",
            this == LARGE_VALUE ? "`large`" : "'a description of row ' || CAST(n AS STRING)");
    Map<String, List<List<String>>> families = new TreeMap<>(Map.of("f2", List.of(checked)));
    switch (this) {
      case ONE -> {}
      case COMPOSITE -> families.put("f3", List.of(text));
      case MAP -> families.put("m", List.of());
      case MANY, MOSTLY_NULL ->
          IntStream.range(0, 10)
              .forEach(
                  family ->
                      families.put(
                          "g" + family,
                          IntStream.range(0, 50)
                              .mapToObj(
                                  column ->
                                      List.of(
                                          "c" + column,
                                          "BIGINT",
                                          this == MANY || family == 0 ? "n" : "`nothing`"))
                              .toList()));
      default ->
          families.putAll(
              Map.of(
                  "f1", List.of(List.of("q1", "INT", "CAST(n AS INT)")),
                  "f2", List.of(List.of("q2", "STRING", "'name-' || CAST(n AS STRING)"), checked),
                  "f3",
                      List.of(
                          List.of("q4", "DOUBLE", "n * 0.5e0"),
                          List.of("q5", "BOOLEAN", "MOD(n, 2) = 0"),
                          text)));
    }
    return families;
  }

  static Map<String, Long> tags(long n) {
    return IntStream.range(0, MAP_ENTRIES).boxed().collect(toMap(tag -> "t" + tag, tag -> n));
  }

  /** Whether Apache's connector can hold it. */
  boolean isCommon() {
    return this != COMPOSITE && this != MAP;
  }
}
