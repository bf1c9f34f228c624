package dev.rowbind.benchmarks;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import java.util.HexFormat;

/** The benchmark's row: six columns in three families, under a random key. */
public record Wide(
    @RowKey String id,
    @Family("f1") int q1,
    @Family("f2") String q2,
    @Family("f2") long q3,
    @Family("f3") double q4,
    @Family("f3") boolean q5,
    @Family("f3") String q6) {

  static Wide number(long n) {
    return new Wide(
        key(n), (int) n, "name-" + n, n * 31, n * 0.5, n % 2 == 0, "a description of row " + n);
  }

  /** Multiplying by an odd number scatters the keys and keeps them distinct. */
  static String key(long n) {
    return HexFormat.of().toHexDigits(n * 0x9E3779B97F4A7C15L);
  }
}
