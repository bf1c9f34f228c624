package dev.rowbind.processor;

import com.palantir.javapoet.TypeName;
import java.util.List;
import javax.lang.model.element.VariableElement;

/** A field or a record component, and what it is in the table. */
record Member(Property property, Role role) {
  String name() {
    return property.name();
  }

  /** Returns its type or, for an {@code Optional}, that of the content. */
  TypeName type() {
    return TypeName.get(property.valueType());
  }

  VariableElement field() {
    return property.field();
  }

  /** Returns how a member with a slot is stored. */
  Scalar scalar() {
    return ((Role.Stored) role).scalar();
  }

  /** Returns all encodings that it uses itself: a map's keys first. */
  List<Scalar> scalars() {
    if (role instanceof Role.MapFamily map) {
      return List.of(map.key(), map.scalar());
    }
    return role instanceof Role.Stored stored ? List.of(stored.scalar()) : List.of();
  }
}
