package dev.rowbind.it.faults;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.annotations.Column;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.NullStringLiteral;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.client.TableReport;
import dev.rowbind.it.support.OnSql;
import dev.rowbind.it.support.Shared;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.hadoop.hbase.client.Scan;
import org.junit.jupiter.api.Test;

class LimitsTest extends OnSql {
  record Tagged(@RowKey String id, @Family("m") Map<Integer, byte[]> tags) {}

  @Test
  void aRowPastTheLimitIsABadRecordAndAMapOfManyEntriesIsNot() throws Exception {
    table.create("m");
    Shared<List<String>> refused = Shared.list();
    StreamExecutionEnvironment job = flink.set("pipeline.object-reuse", "true").environment(1);
    job.fromData(1 << 20, 1)
        .map(
            size ->
                new Tagged(
                    "of " + size,
                    IntStream.range(0, size == 1 ? 200_000 : 101)
                        .boxed()
                        .collect(toMap(tag -> tag, tag -> new byte[size]))),
            LimitsTest_TaggedHBaseMapper.typeInfo())
        .sinkTo(
            into(LimitsTest_TaggedHBaseSink.builder(hbase))
                .setBadRecordPolicy((row, problem) -> refused.get().add(problem.getMessage()))
                .build());

    job.execute();

    assertThat(refused.get())
        .singleElement()
        .asString()
        .contains("row 'of 1048576'", "the limit is 104857600; spread it over several rows");
    assertThat(read(from(LimitsTest_TaggedHBaseLookup.builder(hbase)), List.of("of 1")).get(0).tags)
        .hasSize(200_000);
  }

  @Test
  void aPrefixPastTheLimitFailsAJoinWithTheWayOut() throws Exception {
    declare(
        "rowbind",
        "a INT, b INT, f ROW<n INT>, PRIMARY KEY (a, b) NOT ENFORCED",
        "create-table=true");
    tables().createTemporaryView("numbers", env.fromSequence(0, 100_000));
    run("INSERT INTO t SELECT 1, CAST(f0 AS INT), ROW(1) FROM numbers");
    declareSource(ChangelogMode.insertOnly(), List.of(insert("k", 1)));

    assertThatThrownBy(
            () -> query("SELECT t.b FROM src JOIN t FOR SYSTEM_TIME AS OF p ON src.a = t.a"))
        .hasStackTraceContaining("A prefix matches more than 100000 rows")
        .hasStackTraceContaining("set 'lookup.prefix-limit'");
  }

  @Family("it's $1 *")
  @NullStringLiteral("'); DROP TABLE t; --\n")
  record Odd(
      @RowKey(0) String $id,
      @RowKey(value = 1, descending = true) int select,
      @Column("a`b\"*/\\\n$L") Integer number,
      String text) {}

  @Test
  void oddNamesStayTextInGeneratedCodeInDdlAndInMessages() throws Exception {
    write(
        into(LimitsTest_OddHBaseSink.builder(hbase)).setCreateTableIfMissing(true),
        Odd.class,
        List.of(new Odd("k\n", 1, 2, null)));
    assertThatThrownBy(() -> LimitsTest_OddHBaseTable.ddl("odd", Map.of()))
        .hasMessageContaining("Use the table's descriptor");
    tables().createTemporaryTable("odd", LimitsTest_OddHBaseTable.descriptor(hbase, table.name()));
    assertThat(query("SELECT * FROM odd")).containsExactly("[k\n, 1, [2, null]]");

    table.put(
        table.scan(new Scan()).get(0).getRow(),
        Map.of("it's $1 *:a`b\"*/\\\n$L", new byte[1], "it's $1 *:forged\nline", new byte[1]));

    assertThat(
            TableReport.check(hbase, LimitsTest_OddHBaseMapper.INSTANCE, table.name(), 1)
                .findings())
        .hasSize(2)
        .allSatisfy(
            finding -> assertThat(finding.message()).contains("\\x0A").doesNotContain("\n"));
  }
}
