package dev.rowbind.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeMirror;

/**
 * How the values of one Java type become cells.
 *
 * @param declared the type that the class has
 * @param stored the type that the cell holds, which differs only with a converter
 * @param precision 0 unless the member has {@code @Decimal}
 */
record Scalar(
    ScalarType type,
    TypeMirror declared,
    TypeMirror stored,
    Optional<ClassName> converter,
    int precision,
    int scale) {
  /** Returns an enum's constants, and none for any other type. */
  NavigableSet<String> constants() {
    NavigableSet<String> names = new TreeSet<>();
    if (type == ScalarType.ENUM) {
      Hierarchy.elementOf(stored).getEnclosedElements().stream()
          .filter(element -> element.getKind() == ElementKind.ENUM_CONSTANT)
          .forEach(constant -> names.add(constant.getSimpleName().toString()));
    }
    return names;
  }

  TypeName boxed() {
    return TypeName.get(declared).box();
  }
}
