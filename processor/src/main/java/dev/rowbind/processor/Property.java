package dev.rowbind.processor;

import com.palantir.javapoet.CodeBlock;
import java.util.Optional;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A field or a record component, and how generated code reaches it.
 *
 * @param type the field's type, with the type variables of a generic superclass filled in
 * @param getter empty where the field is read directly
 * @param setter empty where the field is assigned directly, or passed to the constructor
 */
record Property(
    VariableElement field, TypeMirror type, Optional<String> getter, Optional<String> setter) {

  String name() {
    return field.getSimpleName().toString();
  }

  CodeBlock get(String owner) {
    return getter
        .map(method -> CodeBlock.of("$N.$N()", owner, method))
        .orElse(CodeBlock.of("$N.$N", owner, name()));
  }

  CodeBlock set(String owner, CodeBlock value) {
    return setter
        .map(method -> CodeBlock.of("$N.$N($L)", owner, method, value))
        .orElse(CodeBlock.of("$N.$N = $L", owner, name(), value));
  }
}
