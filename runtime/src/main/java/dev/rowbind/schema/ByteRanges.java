package dev.rowbind.schema;

import static org.apache.flink.util.Preconditions.checkArgument;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** A set of row keys, as ranges that are in order and apart. Immutable. */
@Internal
public final class ByteRanges implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Every key. */
  public static final ByteRanges ALL = of(new ByteRange(new byte[0], null));

  /** No key. */
  public static final ByteRanges NONE = of();

  private final ByteRange[] ranges;

  private ByteRanges(List<ByteRange> ranges) {
    this.ranges = ranges.toArray(ByteRange[]::new);
  }

  /** Returns the keys that lie in any of the ranges. */
  public static ByteRanges of(ByteRange... ranges) {
    return of(Stream.of(ranges));
  }

  /** Returns the keys that lie in any of the ranges. */
  public static ByteRanges of(Stream<ByteRange> ranges) {
    List<ByteRange> merged = new ArrayList<>();
    for (ByteRange range :
        ranges
            .filter(one -> !one.isEmpty())
            .sorted(Comparator.comparing(ByteRange::start, Arrays::compareUnsigned))
            .toList()) {
      ByteRange last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last == null || ByteRange.compare(last.stop(), range.start()) < 0) {
        merged.add(range);
      } else if (ByteRange.compare(last.stop(), range.stop()) < 0) {
        merged.set(merged.size() - 1, new ByteRange(last.start(), range.stop()));
      }
    }
    return new ByteRanges(merged);
  }

  /**
   * Reads what {@link #toBytes} wrote, and throws {@link IllegalArgumentException} if it is not
   * that.
   */
  public static ByteRanges read(ByteBuffer in) {
    List<ByteRange> ranges = new ArrayList<>();
    for (int left = readCount(in); left > 0; left--) {
      byte[] start = readKey(in);
      byte[] stop = readKey(in);
      ranges.add(new ByteRange(start, stop.length == 0 ? null : stop));
    }
    return of(ranges.stream());
  }

  /**
   * Returns the count of ranges, then each bound's length and bytes. Checkpoints hold this format.
   */
  public byte[] toBytes() {
    List<byte[]> pieces = new ArrayList<>(List.of(Bytes.toBytes(ranges.length)));
    for (ByteRange range : ranges) {
      for (byte[] bound :
          List.of(range.start(), Objects.requireNonNullElse(range.stop(), new byte[0]))) {
        pieces.addAll(List.of(Bytes.toBytes(bound.length), bound));
      }
    }
    return Bytes.add(pieces.toArray(byte[][]::new));
  }

  /** Returns the ranges, in order. */
  public List<ByteRange> list() {
    return List.of(ranges);
  }

  /** Whether there is no key. */
  public boolean isEmpty() {
    return ranges.length == 0;
  }

  /** Returns the keys that are in both sets. */
  public ByteRanges intersect(ByteRanges other) {
    List<ByteRange> common = new ArrayList<>();
    int mine = 0;
    int theirs = 0;
    while (mine < ranges.length && theirs < other.ranges.length) {
      ByteRange left = ranges[mine];
      ByteRange right = other.ranges[theirs];
      boolean leftEndsFirst = ByteRange.compare(left.stop(), right.stop()) < 0;
      byte[] start =
          ByteRange.compare(left.start(), right.start()) > 0 ? left.start() : right.start();
      common.add(new ByteRange(start, leftEndsFirst ? left.stop() : right.stop()));
      if (leftEndsFirst) {
        mine++;
      } else {
        theirs++;
      }
    }
    return of(common.stream());
  }

  /** Returns the keys that come after one. */
  public ByteRanges after(byte[] key) {
    return intersect(of(new ByteRange(ByteRange.next(key), null)));
  }

  /**
   * Returns the same keys of a table, with no bound longer than a key, which HBase would refuse.
   */
  public ByteRanges fittedTo(TableLayout layout) {
    List<ByteRange> fitted = new ArrayList<>();
    for (ByteRange range : ranges) {
      byte[] start = fitted(range.start(), layout.maxKeyLength());
      if (start != null) {
        fitted.add(new ByteRange(start, fitted(range.stop(), layout.maxKeyLength())));
      }
    }
    return of(fitted.stream());
  }

  /** Cuts this set at the given keys, which are in order, and leaves out the empty pieces. */
  public List<ByteRanges> cutAt(List<byte[]> boundaries) {
    List<ByteRanges> pieces = new ArrayList<>();
    for (int i = 0; i <= boundaries.size(); i++) {
      byte[] start = i == 0 ? new byte[0] : boundaries.get(i - 1);
      pieces.add(
          intersect(of(new ByteRange(start, i == boundaries.size() ? null : boundaries.get(i)))));
    }
    pieces.removeIf(ByteRanges::isEmpty);
    return pieces;
  }

  @Override
  public String toString() {
    return Arrays.toString(ranges);
  }

  private static byte[] readKey(ByteBuffer in) {
    byte[] key = new byte[readCount(in)];
    in.get(key);
    return key;
  }

  private static int readCount(ByteBuffer in) {
    int count = in.remaining() < Integer.BYTES ? -1 : in.getInt();
    checkArgument(count >= 0 && count <= in.remaining(), "The key ranges are damaged");
    return count;
  }

  private static byte @Nullable [] fitted(byte @Nullable [] bound, int length) {
    return bound == null || bound.length <= length
        ? bound
        : ByteRange.afterPrefix(Arrays.copyOf(bound, length));
  }
}
