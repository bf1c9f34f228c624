package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.annotations.Column;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.HBaseTable;
import dev.rowbind.annotations.NullStringLiteral;
import dev.rowbind.annotations.RowKey;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.junit.jupiter.api.Test;

class SqlSchemaTest {
  @HBaseTable("shop:odd")
  @Family("it's")
  @NullStringLiteral("n'a")
  record Odd(@RowKey int select, @Column("a`b") String text) {}

  private final TableEnvironment tables =
      TableEnvironment.create(EnvironmentSettings.inStreamingMode());

  @Test
  void theRowHasTheKeyAndARowForEachFamily() {
    assertThat(ItemHBaseTable.dataType())
        .hasToString(
            "ROW<`id` STRING NOT NULL, `f` ROW<`a` INT, `b` INT>, `g` ROW<`text` STRING>>");
  }

  @Test
  void theDdlQuotesNamesAndCarriesTheOptions() {
    String ddl = SqlSchemaTest_OddHBaseTable.ddl("my`table", Map.of("zookeeper.quorum", "zk:2181"));
    tables.executeSql(ddl);

    assertThat(ddl)
        .contains(
            "'table-name' = 'shop:odd'",
            "'null-string-literal' = 'n''a'",
            "'zookeeper.quorum' = 'zk:2181'");
    assertThat(tables.from("`my``table`").getResolvedSchema().getColumnNames())
        .containsExactly("select", "it's");
  }

  @Test
  void flinkReadsTheDdlAsTheSameSchemaButForIntervals() {
    tables.executeSql(EverythingHBaseTable.ddl("everything", Map.of()));

    ResolvedSchema parsed = tables.from("everything").getResolvedSchema();
    ResolvedSchema built =
        tables
            .from(
                TableDescriptor.forConnector("rowbind")
                    .schema(EverythingHBaseTable.schema())
                    .build())
            .getResolvedSchema();
    // Flink 1.20 parses every TIME as TIME(0).
    assertThat(parsed.toString().replace("TIME(0)", "TIME(3)"))
        .isEqualTo(built.toString().replace("INTERVAL DAY(2) TO SECOND(3)", "BIGINT"));
    assertThat(parsed.getPrimaryKey().orElseThrow().getColumns()).containsExactly("id");
  }

  record Timed(@RowKey(0) String id, @RowKey(1) Duration after, @Family("f") int n) {}

  @Test
  void theDdlRefusesAKeyThatItWouldStoreDifferently() {
    assertThatThrownBy(() -> SqlSchemaTest_TimedHBaseTable.ddl("t", Map.of()))
        .hasMessageContaining("a Duration that is part of an ordered key");
  }
}
