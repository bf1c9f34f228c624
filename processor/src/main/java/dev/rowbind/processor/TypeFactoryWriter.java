package dev.rowbind.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the classes within a mapper that let its records cross Flink's network without Kryo. */
final class TypeFactoryWriter {
  private static final TypeName VALUES = ArrayTypeName.of(Object.class);

  private final MappedClass model;
  private final ClassName factory;
  private final Map<ClassName, Shape> familyShapes = new LinkedHashMap<>();
  private final NameAllocator names = new NameAllocator();

  TypeFactoryWriter(MappedClass model) {
    this.model = model;
    this.factory = Names.mapper(model).nestedClass(names.newName("TypeFactory"));
    for (Member member : model.families()) {
      Shape family = ((Role.WholeFamily) member.role()).shape();
      if (familyShapes.putIfAbsent(family.type(), family) == null) {
        // Checkpoints hold this name, so it follows the class and not the member or its position.
        names.newName(family.type().simpleName() + "TypeFactory", family.type());
      }
    }
  }

  void addTo(TypeSpec.Builder mapper) {
    ClassName type = model.shape().type();
    mapper.addMethod(
        MethodSpec.methodBuilder("typeInfo")
            .addJavadoc(
                "Returns Flink's type for {@link $T}, as {@code returns} and state descriptors take it.\n",
                type)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(ParameterizedTypeName.get(Names.TYPE_INFORMATION, type))
            .addStatement("return new $T().typeInfo()", factory)
            .build());
    mapper.addType(
        objectType(factory, model.shape())
            .addJavadoc(
                "Flink's type for {@link $T}. Name this class in {@code @TypeInfo}, and every stream uses it.\n",
                type)
            .build());
    familyShapes.forEach(
        (family, shape) ->
            mapper.addType(
                objectType(factoryOf(family), shape)
                    .addJavadoc("Flink's type for {@link $T}.\n", family)
                    .build()));
  }

  private TypeSpec.Builder objectType(ClassName name, Shape shape) {
    List<Member> members = shape.members();
    boolean allFinal =
        members.stream().allMatch(member -> member.field().getModifiers().contains(Modifier.FINAL));
    IdentityHashMap<Member, Integer> positions = new IdentityHashMap<>();
    members.forEach(member -> positions.put(member, positions.size()));

    MethodSpec.Builder join =
        override("join", shape.type())
            .addParameter(VALUES, "members")
            .addCode(
                Construction.of(
                    shape,
                    member ->
                        Optional.of(
                            cast(
                                member.type(),
                                CodeBlock.of("members[$L]", positions.get(member))))));
    if (members.stream().anyMatch(member -> isGeneric(member.type()))) {
      join.addAnnotation(
          AnnotationSpec.builder(SuppressWarnings.class)
              .addMember("value", "$S", "unchecked")
              .build());
    }
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .superclass(ParameterizedTypeName.get(Names.OBJECT_TYPE, shape.type()))
        .addField(
            FieldSpec.builder(
                    long.class,
                    "serialVersionUID",
                    Modifier.PRIVATE,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .initializer("1L")
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("Creates the factory.\n")
                .addModifiers(Modifier.PUBLIC)
                .addStatement("super($T.class, /* allFinal= */ $L)", shape.type(), allFinal)
                .build())
        .addMethod(
            override(
                    "members",
                    ParameterizedTypeName.get(ClassName.get(List.class), Names.MEMBER_TYPE))
                .addCode(
                    "return $T.of($L);\n",
                    List.class,
                    Construction.lines(members.stream().map(this::describe).toList()))
                .build())
        .addMethod(
            override("split", VALUES)
                .addParameter(shape.type(), "value")
                .addCode(
                    "return new Object[] {$L};\n",
                    Construction.lines(
                        members.stream().map(member -> member.property().get("value")).toList()))
                .build())
        .addMethod(join.build());
  }

  private CodeBlock describe(Member member) {
    if (member.role() instanceof Role.WholeFamily family) {
      return CodeBlock.of(
          "member($S, new $T().typeInfo())", member.name(), factoryOf(family.shape().type()));
    }
    return isGeneric(member.type())
        ? CodeBlock.of(
            "member($S, new $T<$T>() {}.getTypeInfo())",
            member.name(),
            Names.TYPE_HINT,
            member.type())
        : CodeBlock.of("member($S, $T.class)", member.name(), member.type());
  }

  private ClassName factoryOf(ClassName family) {
    return Names.mapper(model).nestedClass(names.get(family));
  }

  private static CodeBlock cast(TypeName type, CodeBlock value) {
    return type.equals(ClassName.OBJECT) ? value : CodeBlock.of("($T) $L", type, value);
  }

  private static boolean isGeneric(TypeName type) {
    return type instanceof ParameterizedTypeName
        || (type instanceof ArrayTypeName array && isGeneric(array.componentType()));
  }

  private static MethodSpec.Builder override(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .returns(result);
  }
}
