package dev.rowbind.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes {@code OrderHBaseTable}, the class as Flink SQL sees it. */
final class TableWriter {
  private TableWriter() {}

  /**
   * Returns the class.
   *
   * @param withDescriptor whether the classpath has that class, which is in a further jar of
   *     Flink's
   */
  static TypeSpec write(MappedClass model, boolean withDescriptor) {
    CodeBlock layout = CodeBlock.of("$T.INSTANCE.layout()", Names.mapper(model));
    TypeSpec.Builder table =
        Names.facade(model, "HBaseTable")
            .addJavadoc(
                "The table of {@link $T} records, as Flink SQL sees it.\n", model.shape().type())
            .addMethod(
                method(
                        "dataType",
                        Names.DATA_TYPE,
                        "Returns the type of a row: the key, and a {@code ROW} or a {@code MAP} for each family.")
                    .addStatement("return $T.dataType($L)", Names.SQL_SCHEMA, layout)
                    .build())
            .addMethod(
                method("schema", Names.SCHEMA, "Returns the columns and the primary key.")
                    .addStatement("return $T.schema($L)", Names.SQL_SCHEMA, layout)
                    .build())
            .addMethod(
                method(
                        "ddl",
                        ClassName.get(String.class),
                        "Returns a {@code CREATE TABLE} statement with the given name and further options.")
                    .addParameter(String.class, "name")
                    .addParameter(
                        ParameterizedTypeName.get(Map.class, String.class, String.class), "options")
                    .addStatement("return $T.ddl($L, name, options)", Names.SQL_SCHEMA, layout)
                    .build());
    if (withDescriptor) {
      if (model.table().isPresent()) {
        table.addMethod(
            method(
                    "descriptor",
                    Names.TABLE_DESCRIPTOR,
                    "Returns the table, for {@code createTemporaryTable}.")
                .addParameter(Names.ENDPOINT, "hbase")
                .addStatement("return $T.descriptor($L, hbase)", Names.SQL_SCHEMA, layout)
                .build());
      }
      table.addMethod(
          method(
                  "descriptor",
                  Names.TABLE_DESCRIPTOR,
                  "Returns the given HBase table, for {@code createTemporaryTable}.")
              .addParameter(Names.ENDPOINT, "hbase")
              .addParameter(String.class, "table")
              .addStatement("return $T.descriptor($L, hbase, table)", Names.SQL_SCHEMA, layout)
              .build());
    }
    return table.build();
  }

  private static MethodSpec.Builder method(String name, TypeName result, String javadoc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("$L\n", javadoc)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(result);
  }
}
