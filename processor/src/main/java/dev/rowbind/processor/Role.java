package dev.rowbind.processor;

import javax.lang.model.type.TypeKind;

/** What a member is in the table. */
sealed interface Role {
  /** A member with a slot of its own. */
  sealed interface Stored extends Role {
    /** Returns how it is stored or, for a map, how its values are. */
    Scalar scalar();
  }

  /** A member that has cells in one family. */
  sealed interface InFamily extends Role {
    String family();
  }

  /** The row key, or a part of it. */
  record Key(int position, boolean descending, Scalar scalar) implements Stored {}

  /** One column. */
  record Cell(String family, String qualifier, Scalar scalar) implements Stored, InFamily {}

  /** A map whose keys are the qualifiers of one family. */
  record MapFamily(String family, Scalar key, Scalar scalar) implements Stored, InFamily {
    /** Whether the keys are arrays, which are equal only to themselves. */
    boolean hasArrayKeys() {
      return key.declared().getKind() == TypeKind.ARRAY && key.converter().isEmpty();
    }
  }

  /** A class whose members are the columns of one family. */
  record WholeFamily(String family, Shape shape) implements InFamily {}

  /** The timestamp of the record's cells. */
  record Timestamp() implements Role {}

  /** The TTL of the record's cells. */
  record Ttl() implements Role {}

  /** Not stored. */
  record Ignored() implements Role {}
}
