package dev.rowbind.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Order;
import org.apache.hadoop.hbase.util.OrderedBytes;
import org.apache.hadoop.hbase.util.PositionedByteRange;
import org.apache.hadoop.hbase.util.SimplePositionedMutableByteRange;

/** Translates a part of a key between its encoding as a cell and HBase's {@link OrderedBytes}. */
final class OrderedPart {
  /** Room for headers and terminators, and for a decimal, which takes more bytes in base 100. */
  private static final int SLACK = 24;

  private static final int NEGATIVE_LARGE = 0x08;
  private static final int NEGATIVE_SMALL = 0x14;
  private static final int POSITIVE_SMALL = 0x16;
  private static final int POSITIVE_LARGE = 0x22;
  private static final Set<Integer> HEADERS_WITH_EXPONENT =
      Set.of(NEGATIVE_LARGE, NEGATIVE_SMALL, POSITIVE_SMALL, POSITIVE_LARGE);

  private OrderedPart() {}

  static byte[] encode(Slot part, byte[] cell) {
    PositionedByteRange out = new SimplePositionedMutableByteRange(cell.length + SLACK);
    Order order = part.descending() ? Order.DESCENDING : Order.ASCENDING;
    int length =
        switch (part.type()) {
          case TEXT, ENUM, UUID -> OrderedBytes.encodeString(out, new String(cell, UTF_8), order);
          case BYTES -> OrderedBytes.encodeBlobCopy(out, cell, order);
          case BOOLEAN -> OrderedBytes.encodeInt8(out, (byte) (cell[0] == 0 ? 0 : 1), order);
          case BYTE -> OrderedBytes.encodeInt8(out, cell[0], order);
          case SHORT -> OrderedBytes.encodeInt16(out, Bytes.toShort(cell), order);
          case INT, DATE -> OrderedBytes.encodeInt32(out, Bytes.toInt(cell), order);
          case LONG -> OrderedBytes.encodeInt64(out, Bytes.toLong(cell), order);
          case FLOAT -> OrderedBytes.encodeFloat32(out, Bytes.toFloat(cell), order);
          case DOUBLE -> OrderedBytes.encodeFloat64(out, Bytes.toDouble(cell), order);
          case DECIMAL -> OrderedBytes.encodeNumeric(out, Bytes.toBigDecimal(cell), order);
          case TIME -> encodeTime(out, Bytes.toInt(cell), nanos(cell, Integer.BYTES), order);
          case TIMESTAMP, INSTANT, DURATION ->
              encodeTime(out, Bytes.toLong(cell), nanos(cell, Long.BYTES), order);
        };
    return Arrays.copyOf(out.getBytes(), length);
  }

  /** Reads the next part. On bytes of another kind it may throw anything, or return nonsense. */
  static byte[] decode(Slot part, PositionedByteRange in) {
    return switch (part.type()) {
      case TEXT, ENUM, UUID -> OrderedBytes.decodeString(in).getBytes(UTF_8);
      case BYTES -> OrderedBytes.decodeBlobCopy(in);
      case BOOLEAN -> Bytes.toBytes(OrderedBytes.decodeInt8(in) != 0);
      case BYTE -> new byte[] {OrderedBytes.decodeInt8(in)};
      case SHORT -> Bytes.toBytes(OrderedBytes.decodeInt16(in));
      case INT, DATE -> Bytes.toBytes(OrderedBytes.decodeInt32(in));
      case LONG -> Bytes.toBytes(OrderedBytes.decodeInt64(in));
      case FLOAT -> Bytes.toBytes(OrderedBytes.decodeFloat32(in));
      case DOUBLE -> Bytes.toBytes(OrderedBytes.decodeFloat64(in));
      case DECIMAL -> Bytes.toBytes(requireNonNull(Decimals.fit(decodeDecimal(in), part)));
      case TIME ->
          withNanos(
              Bytes.toBytes((int) OrderedBytes.decodeInt64(in)), OrderedBytes.decodeInt32(in));
      case TIMESTAMP, INSTANT, DURATION ->
          withNanos(Bytes.toBytes(OrderedBytes.decodeInt64(in)), OrderedBytes.decodeInt32(in));
    };
  }

  /** Returns a time's cell: its milliseconds, and the nanoseconds beyond them unless zero. */
  static byte[] withNanos(byte[] millis, int nanos) {
    return nanos == 0 ? millis : Bytes.add(millis, Bytes.toBytes(nanos));
  }

  /** HBase would apply any exponent that it finds, and a foreign key's could take gigabytes. */
  private static BigDecimal decodeDecimal(PositionedByteRange in) {
    int header = in.peek() < 0 ? ~in.peek() : in.peek();
    if (HEADERS_WITH_EXPONENT.contains(header)) {
      // A small exponent is one byte. It is inverted by direction, and for one header of each sign.
      boolean inverted = in.peek() < 0 ^ (header == NEGATIVE_LARGE || header == POSITIVE_SMALL);
      byte exponent = in.get(in.getPosition() + 1);
      checkArgument((inverted ? ~exponent : exponent) >= 0);
    }
    return OrderedBytes.decodeNumericAsBigDecimal(in);
  }

  private static int encodeTime(PositionedByteRange out, long millis, int nanos, Order order) {
    return OrderedBytes.encodeInt64(out, millis, order)
        + OrderedBytes.encodeInt32(out, nanos, order);
  }

  private static int nanos(byte[] cell, int millisWidth) {
    return cell.length == millisWidth ? 0 : Bytes.toInt(cell, millisWidth);
  }
}
