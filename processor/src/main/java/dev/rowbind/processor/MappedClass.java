package dev.rowbind.processor;

import dev.rowbind.annotations.Salted;
import java.util.Comparator;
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
    Optional<Salted> salt,
    Shape shape) {
  /** Returns the parts of the key, in order. */
  List<Member> key() {
    return members(Role.Key.class).stream()
        .sorted(Comparator.comparingInt(part -> ((Role.Key) part.role()).position()))
        .toList();
  }

  boolean hasCompositeKey() {
    return key().size() > 1;
  }

  /** Returns the number of leading parts that the salt is hashed from. */
  int saltedParts() {
    return salt.map(Salted::parts).filter(parts -> parts > 0).orElse(key().size());
  }

  /** Returns the members that are stored, by slot: the key, then the columns as declared. */
  List<Member> slots() {
    return Stream.concat(key().stream(), shape.columns().stream()).toList();
  }

  /** Returns the class's own members that have a role. */
  List<Member> members(Class<? extends Role> role) {
    return shape.members().stream().filter(member -> role.isInstance(member.role())).toList();
  }
}
