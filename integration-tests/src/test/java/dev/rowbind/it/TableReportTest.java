package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.client.TableReport;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.PlainTable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class TableReportTest extends OnHBase {
  @Test
  void aTableThatFitsHasNoFindings() throws Exception {
    table = new PlainTable(server, "shop:events");
    write(
        EventHBaseSink.builder(hbase).setCreateTableIfMissing(true),
        Event.class,
        List.of(Event.of("c1", 2), Event.of("c2", 4)));

    TableReport report = TableReport.check(hbase, EventHBaseMapper.INSTANCE);

    report.verify();
    assertThat(report).hasToString("Table 'shop:events', 2 rows sampled: it fits the class.");
  }

  @Test
  void eachKindOfMisfitIsReportedOnceAColumnFromEveryRegion() throws Exception {
    table.createSplit(List.of(Bytes.toBytes("z")), "f", "other");
    table.putAll(
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    PlainTable.putOf(
                        Bytes.toBytes("k" + i), Map.of("other:x", Bytes.toBytes("private"))))
            .toList());
    table.put(
        Bytes.toBytes("z1"),
        Map.of(
            "f:text",
            Bytes.toBytes("null"),
            "f:number",
            Bytes.toBytes("private"),
            "f:big",
            new byte[1]));
    table.put(Bytes.toBytes("zzzzzzzz"), Map.of("f:day", Bytes.toBytes("private")));

    TableReport report = TableReport.check(hbase, EverythingHBaseMapper.INSTANCE, table.name(), 10);

    assertThat(report.findings())
        .map(finding -> finding.kind() + " " + finding.place() + " " + finding.rows())
        .containsExactly(
            "MISSING_FAMILY p 0",
            "UNREADABLE  1",
            "UNREADABLE f:big 1",
            "UNREADABLE f:day 1",
            "UNREADABLE f:number 1",
            "NULL_LITERAL f:text 1",
            "UNDECLARED_COLUMN other:x 5");
    assertThatThrownBy(report::verify)
        .hasMessageContainingAll(
            "7 rows sampled",
            "row 'z1', column 'f:big': found 1 bytes",
            "add @NullStringLiteral(\"null\")")
        .hasMessageNotContaining("private");
  }

  @Test
  void aMissingTableIsAnError() {
    assertThatThrownBy(() -> TableReport.check(hbase, ItemHBaseMapper.INSTANCE, table.name(), 1))
        .hasMessageContaining("it does not exist");
  }
}
