package dev.rowbind.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/**
 * Writes {@code OrderHBaseMapper}: the layout, and straight-line code between members and slots.
 */
final class MapperWriter {
  private final MappedClass model;
  private final ClassName type;

  /** By identity, since two families of one class have equal members. */
  private final IdentityHashMap<Member, Integer> slots = new IdentityHashMap<>();

  /** What follows "read" and "write" in the names of each family's methods. */
  private final NameAllocator familyNames = new NameAllocator();

  MapperWriter(MappedClass model) {
    this.model = model;
    this.type = model.shape().type();
    model.slots().forEach(member -> slots.put(member, slots.size()));
    List.of("Key", "KeyOf", "Columns").forEach(familyNames::newName);
    model
        .families()
        .forEach(
            family ->
                familyNames.newName(PropertyReader.capitalized(family.name()), family.name()));
  }

  TypeSpec write() {
    Member key = model.key();
    TypeSpec.Builder mapper =
        Names.topLevel(TypeSpec.enumBuilder(Names.mapper(model)), model)
            .addJavadoc("Turns {@link $T} records into cells and back.\n", type)
            .addSuperinterface(ParameterizedTypeName.get(Names.ROW_MAPPER, type, key.type().box()))
            .addEnumConstant(
                "INSTANCE",
                TypeSpec.anonymousClassBuilder("")
                    .addJavadoc("The mapper, which holds no state.\n")
                    .build())
            .addField(
                FieldSpec.builder(
                        Names.TABLE_LAYOUT,
                        "LAYOUT",
                        Modifier.PRIVATE,
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .initializer(layout())
                    .build());
    new TypeFactoryWriter(model).addTo(mapper);
    mapper
        .addMethod(
            override("layout").returns(Names.TABLE_LAYOUT).addStatement("return LAYOUT").build())
        .addMethod(
            writer(override("writeKey"), key.type().box(), "key")
                .addCode(put(key, CodeBlock.of("key")))
                .build())
        .addMethod(
            writer(override("writeKeyOf"), type, "value")
                .addCode(put(key, key.property().get("value")))
                .build())
        .addMethod(
            writer(override("writeColumns"), type, "value")
                .addCode(putColumns(model.shape()))
                .build())
        .addMethod(
            reader(override("read"), type)
                .addCode(Construction.of(model.shape(), this::get))
                .build());
    model.families().forEach(family -> addFamilyMethods(family, mapper));
    return mapper.build();
  }

  private CodeBlock layout() {
    CodeBlock.Builder layout =
        CodeBlock.builder()
            .add(
                "$T.of($L)",
                Names.TABLE_LAYOUT,
                Construction.lines(model.slots().stream().map(this::slot).toList()));
    model.table().ifPresent(table -> layout.add("$>$>\n.withTable($S)$<$<", table));
    model.nullLiteral().ifPresent(literal -> layout.add("$>$>\n.withNullLiteral($S)$<$<", literal));
    return layout.build();
  }

  private CodeBlock slot(Member member) {
    Role.Scalar scalar = ((Role.Stored) member.role()).scalar();
    CodeBlock.Builder slot = CodeBlock.builder().add("/* $L */ $T.", slots.get(member), Names.SLOT);
    if (member.role() instanceof Role.Cell cell) {
      slot.add("column($S, $S, ", cell.family(), cell.qualifier());
    } else {
      slot.add("key($S, ", member.name());
    }
    slot.add("$T.$L)", Names.CELL_TYPE, scalar.type());
    if (scalar.precision() > 0) {
      slot.add(".withDigits($L, $L)", scalar.precision(), scalar.scale());
    }
    return slot.build();
  }

  private void addFamilyMethods(Member member, TypeSpec.Builder mapper) {
    Shape family = ((Role.WholeFamily) member.role()).shape();
    List<Member> columns = family.columns();
    mapper.addMethod(
        writer(helper("write", member), family.type(), "value")
            .beginControlFlow("if (value != null)")
            .addCode(putColumns(family))
            .endControlFlow()
            .build());
    mapper.addMethod(
        reader(helper("read", member), family.type())
            .beginControlFlow(
                "if (in.allNull($L, $L))",
                slots.get(columns.get(0)),
                slots.get(columns.get(columns.size() - 1)))
            .addStatement("return null")
            .endControlFlow()
            .addCode(Construction.of(family, this::get))
            .build());
  }

  private CodeBlock putColumns(Shape shape) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (Member member : shape.members()) {
      if (member.role() instanceof Role.Cell) {
        code.add(put(member, member.property().get("value")));
      } else if (member.role() instanceof Role.WholeFamily) {
        code.add(
            "$N($L, out);\n",
            "write" + familyNames.get(member.name()),
            member.property().get("value"));
      }
    }
    return code.build();
  }

  private CodeBlock put(Member member, CodeBlock value) {
    return CodeBlock.of(
        "out.$N($L, $L);\n",
        ((Role.Stored) member.role()).scalar().type().put(),
        slots.get(member),
        value);
  }

  private Optional<CodeBlock> get(Member member) {
    if (member.role() instanceof Role.WholeFamily) {
      return Optional.of(CodeBlock.of("$N(in)", "read" + familyNames.get(member.name())));
    }
    if (!(member.role() instanceof Role.Stored stored)) {
      return Optional.empty();
    }
    ScalarType scalar = stored.scalar().type();
    Integer slot = slots.get(member);
    CodeBlock value =
        scalar == ScalarType.ENUM
            ? CodeBlock.of("in.$N($L, $T.class)", scalar.get(), slot, member.type())
            : CodeBlock.of("in.$N($L)", scalar.get(), slot);
    return Optional.of(
        member.type().isBoxedPrimitive()
            ? CodeBlock.of("in.isNull($L) ? null : $L", slot, value)
            : value);
  }

  private MethodSpec.Builder helper(String verb, Member family) {
    return MethodSpec.methodBuilder(verb + familyNames.get(family.name()))
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC);
  }

  private static MethodSpec.Builder override(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC);
  }

  private static MethodSpec.Builder writer(
      MethodSpec.Builder method, TypeName written, String name) {
    return method.addParameter(written, name).addParameter(Names.CELL_WRITER, "out");
  }

  private static MethodSpec.Builder reader(MethodSpec.Builder method, TypeName read) {
    return method.returns(read).addParameter(Names.CELL_READER, "in");
  }
}
