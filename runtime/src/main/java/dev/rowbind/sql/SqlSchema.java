package dev.rowbind.sql;

import static java.util.stream.Collectors.joining;

import dev.rowbind.schema.CellType;
import dev.rowbind.schema.Slot;
import dev.rowbind.schema.TableLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.utils.EncodingUtils;

/**
 * A layout as Flink SQL sees it: the key, and a {@code ROW} for each family. Generated code calls
 * this.
 */
public final class SqlSchema {
  private static final int MAX_PRECISION = 38;
  private static final int DEFAULT_SCALE = 18;

  private SqlSchema() {}

  /** Returns the type of a whole row. Only the key is NOT NULL, because a family may be absent. */
  public static DataType dataType(TableLayout layout) {
    return row(layout, SqlSchema::type);
  }

  private static DataType row(TableLayout layout, Function<Slot, DataType> types) {
    List<DataTypes.Field> fields = new ArrayList<>();
    keys(layout)
        .forEach(key -> fields.add(DataTypes.FIELD(key.name(), types.apply(key).notNull())));
    for (String family : layout.families()) {
      List<DataTypes.Field> columns =
          layout.slots().stream()
              .filter(slot -> family.equals(slot.family()))
              .map(slot -> DataTypes.FIELD(slot.name(), types.apply(slot)))
              .toList();
      fields.add(DataTypes.FIELD(family, DataTypes.ROW(columns)));
    }
    return DataTypes.ROW(fields);
  }

  /** Returns the columns and the primary key. */
  public static Schema schema(TableLayout layout) {
    return Schema.newBuilder()
        .fromRowDataType(dataType(layout))
        .primaryKey(keys(layout).map(Slot::name).toList())
        .build();
  }

  /**
   * Returns a {@code CREATE TABLE} statement with the layout's options, and then the given ones.
   */
  public static String ddl(TableLayout layout, String name, Map<String, String> options) {
    StringJoiner columns = new StringJoiner(",\n  ");
    // Flink's DDL has no syntax for an interval column. Its milliseconds have the same bytes.
    DataType row =
        row(layout, slot -> slot.type() == CellType.DURATION ? DataTypes.BIGINT() : type(slot));
    for (DataTypes.Field field : DataType.getFields(row)) {
      columns.add(
          EncodingUtils.escapeIdentifier(field.getName())
              + " "
              + field.getDataType().getLogicalType().asSerializableString());
    }
    columns.add(
        keys(layout)
            .map(Slot::name)
            .map(EncodingUtils::escapeIdentifier)
            .collect(joining(", ", "PRIMARY KEY (", ") NOT ENFORCED")));

    Map<String, String> all = new LinkedHashMap<>();
    all.put("connector", "rowbind");
    layout.table().ifPresent(table -> all.put("table-name", table));
    layout.nullLiteral().ifPresent(literal -> all.put("null-string-literal", literal));
    all.putAll(new TreeMap<>(options));
    StringJoiner with = new StringJoiner(",\n  ");
    all.forEach((key, value) -> with.add(quote(key) + " = " + quote(value)));
    return "CREATE TABLE %s (\n  %s\n) WITH (\n  %s\n)"
        .formatted(EncodingUtils.escapeIdentifier(name), columns, with);
  }

  private static Stream<Slot> keys(TableLayout layout) {
    return layout.slots().stream().filter(Slot::isKey);
  }

  private static String quote(String text) {
    return "'" + EncodingUtils.escapeSingleQuotes(text) + "'";
  }

  private static DataType type(Slot slot) {
    return switch (slot.type()) {
      case TEXT, ENUM, UUID -> DataTypes.STRING();
      case BYTES -> DataTypes.BYTES();
      case BOOLEAN -> DataTypes.BOOLEAN();
      case BYTE -> DataTypes.TINYINT();
      case SHORT -> DataTypes.SMALLINT();
      case INT -> DataTypes.INT();
      case LONG -> DataTypes.BIGINT();
      case FLOAT -> DataTypes.FLOAT();
      case DOUBLE -> DataTypes.DOUBLE();
      case DECIMAL ->
          slot.precision() == 0
              ? DataTypes.DECIMAL(MAX_PRECISION, DEFAULT_SCALE)
              : DataTypes.DECIMAL(slot.precision(), slot.scale());
      case DATE -> DataTypes.DATE();
      case TIME -> DataTypes.TIME(3);
      case TIMESTAMP -> DataTypes.TIMESTAMP(9);
      case INSTANT -> DataTypes.TIMESTAMP_LTZ(9);
      case DURATION -> DataTypes.INTERVAL(DataTypes.DAY(), DataTypes.SECOND(3));
    };
  }
}
