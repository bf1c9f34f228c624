package dev.rowbind.it;

import dev.rowbind.annotations.Decimal;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hbase.util.Bytes;

/** A column of every type. */
@Family("f")
@SuppressWarnings("ArrayRecordComponent")
public record Everything(
    @RowKey long id,
    String text,
    java.time.DayOfWeek day,
    UUID uuid,
    byte[] bytes,
    Boolean flag,
    Byte tiny,
    Short small,
    Integer number,
    Long big,
    Float single,
    Double real,
    BigDecimal exact,
    @Decimal(precision = 12, scale = 2) BigDecimal money,
    LocalDate date,
    LocalTime time,
    LocalDateTime local,
    Instant instant,
    Duration duration,
    @Family("p") Primitives primitives) {

  public record Primitives(
      boolean flag, byte tiny, short small, int number, long big, float single, double real) {}

  public static final Everything FULL =
      new Everything(
          -7,
          "Côte 🍷",
          java.time.DayOfWeek.FRIDAY,
          new UUID(1, -1),
          new byte[] {0, -1},
          true,
          (byte) -2,
          (short) -3,
          -4,
          -5L,
          1.5f,
          -0.0,
          new BigDecimal("-1.2300"),
          new BigDecimal("99.50"),
          LocalDate.of(1969, 12, 30),
          LocalTime.of(1, 2, 3, 4_000_000),
          LocalDateTime.of(2027, 1, 3, 4, 5, 6, 7_000_000),
          Instant.ofEpochMilli(-1),
          Duration.ofMillis(-1500),
          new Primitives(
              false,
              Byte.MIN_VALUE,
              Short.MAX_VALUE,
              Integer.MIN_VALUE,
              Long.MAX_VALUE,
              Float.MIN_VALUE,
              Double.NEGATIVE_INFINITY));

  static Everything times(
      long id, LocalTime time, LocalDateTime local, Instant instant, Duration duration) {
    return new Everything(
        id, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
        time, local, instant, duration, null);
  }

  /** The cells of {@link #FULL}, by HBase's own encoders. */
  static Map<String, byte[]> fullCells() {
    return Map.ofEntries(
        Map.entry("f:text", Bytes.toBytes("Côte 🍷")),
        Map.entry("f:day", Bytes.toBytes("FRIDAY")),
        Map.entry("f:uuid", Bytes.toBytes("00000000-0000-0001-ffff-ffffffffffff")),
        Map.entry("f:bytes", new byte[] {0, -1}),
        Map.entry("f:flag", Bytes.toBytes(true)),
        Map.entry("f:tiny", new byte[] {-2}),
        Map.entry("f:small", Bytes.toBytes((short) -3)),
        Map.entry("f:number", Bytes.toBytes(-4)),
        Map.entry("f:big", Bytes.toBytes(-5L)),
        Map.entry("f:single", Bytes.toBytes(1.5f)),
        Map.entry("f:real", Bytes.toBytes(-0.0)),
        Map.entry("f:exact", Bytes.toBytes(new BigDecimal("-1.2300"))),
        Map.entry("f:money", Bytes.toBytes(new BigDecimal("99.50"))),
        Map.entry("f:date", Bytes.toBytes(-2)),
        Map.entry("f:time", Bytes.toBytes(3_723_004)),
        Map.entry(
            "f:local", Bytes.toBytes(Instant.parse("2027-01-03T04:05:06.007Z").toEpochMilli())),
        Map.entry("f:instant", Bytes.toBytes(-1L)),
        Map.entry("f:duration", Bytes.toBytes(-1500L)),
        Map.entry("p:flag", Bytes.toBytes(false)),
        Map.entry("p:tiny", new byte[] {Byte.MIN_VALUE}),
        Map.entry("p:small", Bytes.toBytes(Short.MAX_VALUE)),
        Map.entry("p:number", Bytes.toBytes(Integer.MIN_VALUE)),
        Map.entry("p:big", Bytes.toBytes(Long.MAX_VALUE)),
        Map.entry("p:single", Bytes.toBytes(Float.MIN_VALUE)),
        Map.entry("p:real", Bytes.toBytes(Double.NEGATIVE_INFINITY)));
  }
}
