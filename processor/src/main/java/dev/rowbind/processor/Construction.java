package dev.rowbind.processor;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes the statements that create an object from its members' values. */
final class Construction {
  private Construction() {}

  /**
   * Returns code that ends by returning the object.
   *
   * @param values gives a member's value, or nothing for one that keeps its default
   */
  static CodeBlock of(Shape shape, Function<Member, Optional<CodeBlock>> values) {
    Map<String, Member> unset = new LinkedHashMap<>();
    shape.members().forEach(member -> unset.put(member.name(), member));
    List<CodeBlock> arguments = new ArrayList<>();
    for (Shape.Parameter parameter : shape.parameters()) {
      arguments.add(
          Optional.ofNullable(unset.remove(parameter.name()))
              .flatMap(values)
              .orElseGet(() -> defaultOf(parameter.type())));
    }
    CodeBlock creation = CodeBlock.of("new $T($L)", shape.type(), lines(arguments));
    if (unset.isEmpty()) {
      return CodeBlock.of("return $L;\n", creation);
    }
    CodeBlock.Builder code = CodeBlock.builder().add("$T value = $L;\n", shape.type(), creation);
    for (Member member : unset.values()) {
      values
          .apply(member)
          .ifPresent(value -> code.add("$L;\n", member.property().set("value", value)));
    }
    return code.add("return value;\n").build();
  }

  /** Lists arguments, each on a line of its own if there are several. */
  static CodeBlock lines(List<CodeBlock> arguments) {
    CodeBlock joined = CodeBlock.join(arguments, ",\n");
    return arguments.size() > 1 ? CodeBlock.of("$>$>\n$L$<$<", joined) : joined;
  }

  /** Typed, so that it cannot select another constructor. */
  private static CodeBlock defaultOf(TypeName type) {
    if (type.equals(TypeName.BOOLEAN)) {
      return CodeBlock.of("false");
    }
    return type.equals(TypeName.INT)
        ? CodeBlock.of("0")
        : CodeBlock.of("($T) $L", type, type.isPrimitive() ? "0" : "null");
  }
}
