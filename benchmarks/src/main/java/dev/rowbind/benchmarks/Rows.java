package dev.rowbind.benchmarks;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.annotations.Salted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the {@link Shape}s. In each, column {@code f2:q3} holds the number that is
 * checked.
 */
public final class Rows {
  private Rows() {}

  /** Six columns in three families. */
  public record Six(
      @RowKey String id,
      @Family("f1") int q1,
      @Family("f2") String q2,
      @Family("f2") long q3,
      @Family("f3") double q4,
      @Family("f3") boolean q5,
      @Family("f3") String q6) {
    /** Returns the row that holds a number. */
    public static Six of(String key, long n) {
      return new Six(
          key,
          (int) n,
          "name-" + n,
          n * Shape.FACTOR,
          n * 0.5,
          n % 2 == 0,
          "a description of row " + n);
    }
  }

  record One(@RowKey String id, @Family("f2") long q3) {}

  @Salted(buckets = 4, parts = 1)
  record Keyed(
      @RowKey(0) String id,
      @RowKey(value = 1, descending = true) long part,
      @Family("f2") long q3,
      @Family("f3") String q6) {}

  record Tagged(@RowKey String id, @Family("f2") long q3, @Family("m") Map<String, Long> tags) {}

  record Many(
      @RowKey String id,
      @Family("f2") long q3,
      @Family("g0") @Nullable Fifty g0,
      @Family("g1") @Nullable Fifty g1,
      @Family("g2") @Nullable Fifty g2,
      @Family("g3") @Nullable Fifty g3,
      @Family("g4") @Nullable Fifty g4,
      @Family("g5") @Nullable Fifty g5,
      @Family("g6") @Nullable Fifty g6,
      @Family("g7") @Nullable Fifty g7,
      @Family("g8") @Nullable Fifty g8,
      @Family("g9") @Nullable Fifty g9) {}

  record Fifty(
      Long c0,
      Long c1,
      Long c2,
      Long c3,
      Long c4,
      Long c5,
      Long c6,
      Long c7,
      Long c8,
      Long c9,
      Long c10,
      Long c11,
      Long c12,
      Long c13,
      Long c14,
      Long c15,
      Long c16,
      Long c17,
      Long c18,
      Long c19,
      Long c20,
      Long c21,
      Long c22,
      Long c23,
      Long c24,
      Long c25,
      Long c26,
      Long c27,
      Long c28,
      Long c29,
      Long c30,
      Long c31,
      Long c32,
      Long c33,
      Long c34,
      Long c35,
      Long c36,
      Long c37,
      Long c38,
      Long c39,
      Long c40,
      Long c41,
      Long c42,
      Long c43,
      Long c44,
      Long c45,
      Long c46,
      Long c47,
      Long c48,
      Long c49) {
    static Fifty of(Long n) {
      return new Fifty(
          n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
          n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
    }
  }
}
