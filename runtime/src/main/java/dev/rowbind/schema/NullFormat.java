package dev.rowbind.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Which cells mean null. */
@Internal
public final class NullFormat implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final byte[] EMPTY = {};

  /** Never valid UTF-8, so it can stand for null in a text cell without a literal. */
  private static final byte[] NULL_TEXT = {(byte) 0xFF};

  private final byte @Nullable [] literal;

  NullFormat(@Nullable String literal) {
    this.literal = literal == null ? null : literal.getBytes(UTF_8);
  }

  /**
   * Returns a shared cell that reads as null, or null for a type of which every cell is a value.
   */
  public byte @Nullable [] cellFor(CellType type) {
    if (type.isText()) {
      return literal == null ? NULL_TEXT : literal;
    }
    return type == CellType.BYTES && literal == null ? null : EMPTY;
  }

  /** Whether the bytes from {@code from} to {@code to} mean null in a column of the given type. */
  boolean readsAsNull(CellType type, byte[] data, int from, int to) {
    if (from == to && type != CellType.TEXT) {
      return type != CellType.BYTES || literal != null;
    }
    return type.isText()
        && ((to - from == 1 && data[from] == NULL_TEXT[0])
            || (literal != null && Arrays.equals(data, from, to, literal, 0, literal.length)));
  }

  boolean hasLiteral() {
    return literal != null;
  }

  Optional<String> literal() {
    return Optional.ofNullable(literal).map(bytes -> new String(bytes, UTF_8));
  }
}
