package dev.rowbind.processor;

import com.palantir.javapoet.TypeName;
import javax.lang.model.element.VariableElement;

/** A field or a record component, and what it is in the table. */
record Member(Property property, Role role) {

  String name() {
    return property.name();
  }

  TypeName type() {
    return TypeName.get(property.type());
  }

  VariableElement field() {
    return property.field();
  }
}
