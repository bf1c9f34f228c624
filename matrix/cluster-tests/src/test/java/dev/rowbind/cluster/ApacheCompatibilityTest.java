package dev.rowbind.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbind.testkit.LocalHBase;
import dev.rowbind.testkit.LocalHBaseExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Apache's connector 4.0.0 and Rowbind's {@code hbase-2.2} on the same DDL, on Flink 1.20. */
@ExtendWith(LocalHBaseExtension.class)
class ApacheCompatibilityTest {
  /** Every type that Apache's connector has and DDL can declare, with a value. */
  private static final Map<String, String> VALUES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("CHAR(2)", "'ab'"),
              Map.entry("VARCHAR(9)", "''"),
              Map.entry("STRING", "'Côte'"),
              Map.entry("BINARY(2)", "x'00ff'"),
              Map.entry("BYTES", "x'01'"),
              Map.entry("BOOLEAN", "TRUE"),
              Map.entry("TINYINT", "-2"),
              Map.entry("SMALLINT", "-3"),
              Map.entry("INT", "-4"),
              Map.entry("BIGINT", "-5"),
              Map.entry("FLOAT", "1.5"),
              Map.entry("DOUBLE", "-2.5"),
              Map.entry("DECIMAL(5, 2)", "-1.5"),
              Map.entry("DECIMAL(38, 10)", "12345678.5"),
              Map.entry("DATE", "DATE '1969-12-30'"),
              Map.entry("TIME", "TIME '01:02:03'"),
              Map.entry("TIMESTAMP(3)", "TIMESTAMP '1969-01-01 00:00:01.002'"),
              Map.entry("TIMESTAMP_LTZ(3)", "TO_TIMESTAMP_LTZ(1500, 3)")));

  @Test
  void eachReadsWhatTheOtherWroteAndBothStoreTheSameBytes(
      LocalHBase hbase, @TempDir Path first, @TempDir Path second) throws Exception {
    hbase.createTable("by_apache", "f");
    hbase.createTable("by_rowbind", "f");
    try (FlinkCluster apache =
            new FlinkCluster(
                first, Jdk.THIS, Jars.all(Jars.apacheConnector(), Jars.flink("1.20")));
        FlinkCluster rowbind =
            new FlinkCluster(
                second, Jdk.THIS, Jars.all(List.of(Jars.BUNDLE), Jars.flink("1.20")))) {
      apache.sql(declare("by_apache", hbase) + insert());
      String readByRowbind =
          rowbind.sql(
              declare("by_rowbind", hbase) + insert() + declare("by_apache", hbase) + check());
      String readByApache = apache.sql(declare("by_rowbind", hbase) + check());

      assertThat(List.of(readByRowbind, readByApache))
          .allSatisfy(
              output -> assertThat(output).contains("full: TRUE FALSE", "nulls: FALSE TRUE"));
      assertThat(cells(hbase, "by_rowbind"))
          .hasSize(2 * VALUES.size())
          .isEqualTo(cells(hbase, "by_apache"));
    }
  }

  private static String declare(String table, LocalHBase hbase) {
    return """
        SET 'table.dml-sync' = 'true';
        DROP TABLE IF EXISTS t;
        CREATE TABLE t (k STRING, f ROW<%s>) WITH ('connector' = 'hbase-2.2', 'table-name' = '%s', 'zookeeper.quorum' = '%s');
        """
        .formatted(each(", ", type -> "`" + type + "` " + type), table, hbase.quorum());
  }

  private static String insert() {
    return "INSERT INTO t SELECT 'full', ROW("
        + each(", ", ApacheCompatibilityTest::value)
        + ") UNION ALL SELECT 'nulls', ROW("
        + each(", ", type -> "CAST(NULL AS " + type + ")")
        + ");\n";
  }

  private static String check() {
    return "SELECT k || ': ' || CAST(("
        + each(" AND ", type -> "f.`" + type + "` = " + value(type))
        + ") IS TRUE AS STRING) || ' ' || CAST("
        + each(" AND ", type -> "f.`" + type + "` IS NULL")
        + " AS STRING) FROM t;\n";
  }

  private static String value(String type) {
    return "CAST(" + VALUES.get(type) + " AS " + type + ")";
  }

  private static String each(String separator, UnaryOperator<String> text) {
    return VALUES.keySet().stream().map(text).collect(joining(separator));
  }

  private static List<String> cells(LocalHBase hbase, String name) throws IOException {
    List<String> cells = new ArrayList<>();
    try (Table table = hbase.connection().getTable(TableName.valueOf(name));
        ResultScanner rows = table.getScanner(new Scan())) {
      rows.forEach(
          row ->
              row.listCells()
                  .forEach(
                      cell ->
                          cells.add(
                              Stream.of(
                                      row.getRow(),
                                      CellUtil.cloneQualifier(cell),
                                      CellUtil.cloneValue(cell))
                                  .map(Bytes::toStringBinary)
                                  .collect(joining(" ")))));
    }
    return cells;
  }
}
