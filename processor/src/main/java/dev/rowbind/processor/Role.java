package dev.rowbind.processor;

/** What a member is in the table. */
sealed interface Role {

  /** A member with a slot of its own. */
  sealed interface Stored extends Role {
    Scalar scalar();
  }

  /** The row key. */
  record Key(Scalar scalar) implements Stored {}

  /** One column. */
  record Cell(String family, String qualifier, Scalar scalar) implements Stored {}

  /** A class whose members are the columns of one family. */
  record WholeFamily(String name, Shape shape) implements Role {}

  /** Not stored. */
  record Ignored() implements Role {}

  /**
   * An encoding.
   *
   * @param precision 0 unless the member has {@code @Decimal}
   */
  record Scalar(ScalarType type, int precision, int scale) {}
}
