package dev.rowbind.sql;

import static java.util.stream.Collectors.joining;
import static org.apache.flink.util.Preconditions.checkArgument;

import dev.rowbind.schema.CellType;
import dev.rowbind.schema.KeyFormat;
import dev.rowbind.schema.Slot;
import dev.rowbind.schema.StoredColumns;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/** Reads a table's schema into slots, and refuses one that HBase's model cannot hold. */
final class ShapeReader {
  private final ResolvedSchema schema;
  private final List<RowType.RowField> columns;
  private final TableOptions options;
  private final ZoneId zone;
  private final boolean isRowbind;

  ShapeReader(ResolvedSchema schema, TableOptions options, ZoneId zone) {
    this.schema = schema;
    this.columns = ((RowType) schema.toPhysicalRowDataType().getLogicalType()).getFields();
    this.options = options;
    this.zone = zone;
    this.isRowbind = options.dialect() == Dialect.ROWBIND;
  }

  /** Returns the parts of the key, and then the columns. */
  List<SqlColumn> read() {
    List<SqlColumn> families = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      if (isFamily(columns.get(column))) {
        families.addAll(family(column));
      }
    }
    List<SqlColumn> all = new ArrayList<>(key());
    if (families.isEmpty()) {
      throw new ValidationException(
          "The table has no column family, and HBase cannot store a key alone. Add a column such as f ROW<q STRING>.");
    }
    all.addAll(families);
    return all;
  }

  private List<SqlColumn> key() {
    List<String> names = columns.stream().map(RowType.RowField::getName).toList();
    List<String> parts = keyNames();
    List<String> descending =
        options.find(Options.DESCENDING).stream()
            .flatMap(list -> Stream.of(list.split(",", 0)))
            .map(name -> name.strip().replaceFirst("^`(.*)`$", "$1"))
            .toList();
    descending.stream()
        .filter(name -> !parts.contains(name))
        .forEach(
            name -> {
              throw new ValidationException(
                  "The option '%s' names %s, which is not in the row key. Choose from %s."
                      .formatted(Options.DESCENDING.key(), SqlText.name(name), list(parts)));
            });
    List<SqlColumn> key = new ArrayList<>();
    for (String name : parts) {
      int column = names.indexOf(name);
      LogicalType type = columns.get(column).getType();
      Slot ascending = withDigits(Slot.key(name, encoding(type, SqlText.name(name))), type);
      Slot slot = descending.contains(name) ? ascending.reversed() : ascending;
      if (parts.size() > 1 || slot.descending()) {
        checkOrdered(slot, key.size() == parts.size() - 1);
      }
      key.add(
          new SqlColumn(
              slot, new SqlField.Key(column, SqlField.getter(type, column), keyCell(type))));
    }
    return key;
  }

  private List<String> keyNames() {
    List<String> atomic =
        columns.stream()
            .filter(column -> !isFamily(column))
            .map(RowType.RowField::getName)
            .toList();
    if (atomic.isEmpty()) {
      throw new ValidationException(
          "The table has no row key. Add one column of an atomic type, such as rowkey STRING.");
    }
    List<String> declared =
        schema.getPrimaryKey().map(UniqueConstraint::getColumns).orElse(atomic.subList(0, 1));
    if (atomic.size() > 1 && !(isRowbind && declared.containsAll(atomic))) {
      throw new ValidationException(
          "The columns %s are all atomic, but only the row key may be. Put the others in a family, as in f ROW<q STRING>, or make a composite key: %slist them all in the PRIMARY KEY."
              .formatted(list(atomic), isRowbind ? "" : "use 'connector' = 'rowbind' and "));
    }
    if (!atomic.containsAll(declared)) {
      throw new ValidationException(
          "The PRIMARY KEY (%s) is not the row key. Declare PRIMARY KEY (%s), or none."
              .formatted(list(declared), list(atomic)));
    }
    return declared;
  }

  private static void checkOrdered(Slot part, boolean isLast) {
    if (part.type() == CellType.BYTES && (!isLast || part.descending())) {
      throw new ValidationException(
          "The key column %s holds bytes, so it must come last and cannot descend. Move it, or store it as text."
              .formatted(SqlText.name(part.name())));
    }
    if (part.precision() > KeyFormat.MAX_ORDERED_DIGITS) {
      throw new ValidationException(
          "The key column %s has %d digits, and an ordered key holds %d. Declare a lower precision."
              .formatted(
                  SqlText.name(part.name()), part.precision(), KeyFormat.MAX_ORDERED_DIGITS));
    }
  }

  private List<SqlColumn> family(int column) {
    String name = columns.get(column).getName();
    try {
      ColumnFamilyDescriptorBuilder.isLegalColumnFamilyName(Bytes.toBytes(name));
      checkArgument(Bytes.toBytes(name).length <= Byte.MAX_VALUE);
    } catch (IllegalArgumentException e) {
      throw new ValidationException(
          "%s cannot name a column family. Use at most 127 bytes, with no leading '.', no ':', '/', '\\' or control character."
              .formatted(SqlText.name(name)),
          e);
    }
    if (columns.get(column).getType() instanceof MapType map) {
      return List.of(map(column, name, map));
    }
    RowType row = (RowType) columns.get(column).getType();
    if (options.get(Options.DYNAMIC)) {
      return List.of(dynamic(column, name, row));
    }
    if (row.getFieldCount() == 0) {
      throw new ValidationException(
          "The family %s has no fields. Declare the qualifiers in use, or leave it out."
              .formatted(SqlText.name(name)));
    }
    return IntStream.range(0, row.getFieldCount())
        .mapToObj(field -> qualifier(column, name, row, field))
        .toList();
  }

  private SqlColumn qualifier(int column, String family, RowType row, int field) {
    String name = row.getFieldNames().get(field);
    String shown = SqlText.name(family) + "." + SqlText.name(name);
    if (name.equals(StoredColumns.PRESENCE) && options.find(Options.NULL_LITERAL).isEmpty()) {
      throw new ValidationException("The qualifier of %s is reserved. Rename it.".formatted(shown));
    }
    LogicalType type = row.getTypeAt(field);
    return new SqlColumn(
        withDigits(Slot.column(family, name, encoding(type, shown)), type),
        new SqlField.Qualifier(
            column, field, row.getFieldCount(), SqlField.getter(type, field), valueCell(type)));
  }

  private SqlColumn map(int column, String family, MapType map) {
    if (!isRowbind) {
      throw new ValidationException(
          "The column %s is a MAP, which this connector cannot store. Use 'connector' = 'rowbind'."
              .formatted(SqlText.name(family)));
    }
    LogicalType keys = map.getKeyType();
    LogicalType values = map.getValueType();
    Slot slot =
        withDigits(
            Slot.map(
                family,
                encoding(keys, "The key of " + SqlText.name(family)),
                encoding(values, "The value of " + SqlText.name(family))),
            values);
    return new SqlColumn(
        keys instanceof DecimalType digits
            ? slot.withKeyDigits(digits.getPrecision(), digits.getScale())
            : slot,
        new SqlField.MapFamily(
            column,
            ArrayData.createElementGetter(keys.copy(true)),
            ArrayData.createElementGetter(values.copy(true)),
            keyCell(keys),
            valueCell(values)));
  }

  private SqlColumn dynamic(int column, String family, RowType row) {
    if (row.getFieldCount() != 2 || !QualifierText.supports(row.getTypeAt(0))) {
      throw new ValidationException(
          "With 'dynamic.table', the family %s must have exactly two fields: a text, number or time that names the qualifier, and the cell."
              .formatted(SqlText.name(family)));
    }
    LogicalType values = row.getTypeAt(1);
    return new SqlColumn(
        withDigits(
            Slot.map(
                family,
                CellType.TEXT,
                encoding(
                    values, SqlText.name(family) + "." + SqlText.name(row.getFieldNames().get(1)))),
            values),
        new SqlField.Dynamic(
            column,
            SqlField.getter(row.getTypeAt(0), 0),
            new QualifierText(row.getTypeAt(0), zone),
            SqlField.getter(values, 1),
            valueCell(values)));
  }

  private SqlCell keyCell(LogicalType type) {
    return new SqlCell(type, !isRowbind, false);
  }

  private SqlCell valueCell(LogicalType type) {
    return new SqlCell(
        type, !isRowbind, !isRowbind && options.explicit(Options.NULL_LITERAL).isEmpty());
  }

  private static boolean isFamily(RowType.RowField column) {
    return column.getType().isAnyOf(LogicalTypeRoot.ROW, LogicalTypeRoot.MAP);
  }

  private static CellType encoding(LogicalType type, String owner) {
    return SqlCell.encodingOf(type)
        .orElseThrow(
            () ->
                new ValidationException(
                    "%s has the type %s, which a cell cannot hold. Use a text, binary, boolean, number, date, time or interval type; JSON_STRING turns others into text."
                        .formatted(owner, type.asSummaryString())));
  }

  private static Slot withDigits(Slot slot, LogicalType type) {
    return type instanceof DecimalType digits
        ? slot.withDigits(digits.getPrecision(), digits.getScale())
        : slot;
  }

  private static String list(List<String> names) {
    return names.stream().map(SqlText::name).collect(joining(", "));
  }
}
