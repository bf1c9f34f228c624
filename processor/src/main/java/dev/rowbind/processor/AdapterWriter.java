package dev.rowbind.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import javax.lang.model.element.Modifier;

/**
 * Writes {@code OrderHBaseSink}, {@code OrderHBaseLookup} and {@code OrderHBaseSource}, which hand
 * the mapper to the runtime.
 */
final class AdapterWriter {
  private AdapterWriter() {}

  static TypeSpec sink(MappedClass model) {
    ClassName type = model.shape().type();
    TypeVariableName envelope = TypeVariableName.get(type.simpleNames().contains("C") ? "E" : "C");
    return Names.facade(model, "HBaseSink")
        .addJavadoc("Writes {@link $T} records to HBase.\n", type)
        .addMethod(
            builder("builder", ParameterizedTypeName.get(Names.SINK_BUILDER, type))
                .addJavadoc("Starts a sink for a stream of records.\n")
                .addStatement(
                    "return $T.forRecords(hbase, $T.INSTANCE)",
                    Names.SINK_BUILDER,
                    Names.mapper(model))
                .build())
        .addMethod(
            builder("changeBuilder", ParameterizedTypeName.get(Names.SINK_BUILDER, envelope))
                .addJavadoc(
                    "Starts a sink for a stream of changes, each a record to upsert or a key to delete.\n\n")
                .addJavadoc("@param <$T> the changes\n", envelope)
                .addJavadoc("@param hbase the cluster\n")
                .addJavadoc("@param isDelete whether a change is a delete\n")
                .addJavadoc("@param upserted the record of a change that is not a delete\n")
                .addJavadoc("@param deletedKey the row key of a delete\n")
                .addTypeVariable(envelope)
                .addParameter(
                    ParameterizedTypeName.get(Names.FUNCTION, envelope, TypeName.BOOLEAN.box()),
                    "isDelete")
                .addParameter(ParameterizedTypeName.get(Names.FUNCTION, envelope, type), "upserted")
                .addParameter(
                    ParameterizedTypeName.get(Names.FUNCTION, envelope, Names.keyType(model)),
                    "deletedKey")
                .addStatement(
                    "return $T.forChanges($Zhbase, $T.INSTANCE, isDelete, upserted, deletedKey)",
                    Names.SINK_BUILDER,
                    Names.mapper(model))
                .build())
        .build();
  }

  static TypeSpec lookup(MappedClass model) {
    ClassName type = model.shape().type();
    return Names.facade(model, "HBaseLookup")
        .addJavadoc("Looks {@link $T} records up in HBase.\n", type)
        .addMethod(
            builder(
                    "builder",
                    ParameterizedTypeName.get(Names.LOOKUP_BUILDER, type, Names.keyType(model)))
                .addJavadoc("Starts a lookup by row key.\n")
                .addStatement(
                    "return $T.of(hbase, $T.INSTANCE)", Names.LOOKUP_BUILDER, Names.mapper(model))
                .build())
        .build();
  }

  static TypeSpec source(MappedClass model) {
    ClassName type = model.shape().type();
    return Names.facade(model, "HBaseSource")
        .addJavadoc("Reads {@link $T} records from HBase.\n", type)
        .addMethod(
            builder(
                    "builder",
                    ParameterizedTypeName.get(Names.SOURCE_BUILDER, type, Names.keyType(model)))
                .addJavadoc("Starts a source of the whole table, or of a range of its keys.\n")
                .addStatement(
                    "return $T.of(hbase, $T.INSTANCE, $T.typeInfo())",
                    Names.SOURCE_BUILDER,
                    Names.mapper(model),
                    Names.mapper(model))
                .build())
        .build();
  }

  private static MethodSpec.Builder builder(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(result)
        .addParameter(Names.ENDPOINT, "hbase");
  }
}
