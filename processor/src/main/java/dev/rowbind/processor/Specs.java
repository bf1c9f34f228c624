package dev.rowbind.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import javax.annotation.processing.Generated;
import javax.lang.model.element.Modifier;

/** The pieces of Java that several writers need. */
final class Specs {
  static final AnnotationSpec UNCHECKED = annotation(SuppressWarnings.class, "unchecked");

  private Specs() {}

  /** Gives a top-level generated class its origin, its mark and the mapped class's visibility. */
  static TypeSpec.Builder topLevel(TypeSpec.Builder builder, MappedClass model) {
    if (model.isPublic()) {
      builder.addModifiers(Modifier.PUBLIC);
    }
    return builder
        .addOriginatingElement(model.element())
        .addAnnotation(annotation(Generated.class, RowbindProcessor.class.getName()));
  }

  static FieldSpec constant(TypeName type, String name, CodeBlock value) {
    return FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .initializer(value)
        .build();
  }

  static ParameterSpec value(TypeName type) {
    return ParameterSpec.builder(type, "value").build();
  }

  /** Lists arguments, each on a line of its own if there are several. */
  static CodeBlock lines(List<CodeBlock> arguments) {
    CodeBlock joined = CodeBlock.join(arguments, ",\n");
    return arguments.size() > 1 ? CodeBlock.of("$>$>\n$L$<$<", joined) : joined;
  }

  private static AnnotationSpec annotation(Class<?> type, String value) {
    return AnnotationSpec.builder(type).addMember("value", "$S", value).build();
  }
}
