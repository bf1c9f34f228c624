package dev.rowbind.processor;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/**
 * A class with a row key, as the writers need it.
 *
 * @param isPublic whether code in other packages can name it, and so its generated classes
 */
record MappedClass(
    TypeElement element,
    boolean isPublic,
    Optional<String> table,
    Optional<String> nullLiteral,
    Shape shape) {

  /** Returns the key. */
  Member key() {
    return shape.members().stream()
        .filter(member -> member.role() instanceof Role.Key)
        .findFirst()
        .orElseThrow();
  }

  /** Returns the members that are stored, by slot: the key, then the columns as declared. */
  List<Member> slots() {
    return Stream.concat(Stream.of(key()), shape.columns().stream()).toList();
  }

  /** Returns the members that are whole families. */
  List<Member> families() {
    return shape.members().stream()
        .filter(member -> member.role() instanceof Role.WholeFamily)
        .toList();
  }
}
