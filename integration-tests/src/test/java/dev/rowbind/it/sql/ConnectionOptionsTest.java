package dev.rowbind.it.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbind.it.support.OnSql;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.it.support.StandInConnection;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.ExceptionUtils;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class ConnectionOptionsTest extends OnSql {
  private static final String PLUG_IN =
      "properties.hbase.client.connection.impl=" + StandInConnection.class.getName();
  private static final String SECRET = "s3cr3t-value";

  @Test
  void aPlugInGetsTheCredentialsAndEveryKindOfRequest() throws Exception {
    table = new PlainTable(server, "plugged:t");
    declareSource(
        ChangelogMode.all(),
        List.of(insert("k", 1, 2, "x"), insert("gone", 1), change(RowKind.DELETE, "gone", 1)));
    declare(
        "cloudhbase",
        COLUMNS,
        PLUG_IN,
        "userName=alice",
        "password=" + SECRET,
        "haclient.cluster.id=ha-1",
        "create-table=true",
        "zookeeper.quorum",
        "zookeeper.znode.quorum=" + server.quorum());
    String join =
        "SELECT h.g.s FROM (SELECT 'k' AS k, PROCTIME() AS p) AS v JOIN t /*+ OPTIONS('cache' = '%s') */ FOR SYSTEM_TIME AS OF v.p AS h ON v.k = h.k";

    run("INSERT INTO t SELECT k, ROW(a, b), ROW(s) FROM src");

    assertThat(table.rows()).containsOnlyKeys("k");
    Queue<String> seen = StandInConnection.SEEN.get("alice");
    for (String query :
        List.of("SELECT g.s FROM t", join.formatted("None"), join.formatted("ALL"))) {
      seen.clear();
      assertThat(query(query)).containsExactly("[x]");
      // Beyond the request that checks the families.
      assertThat(seen)
          .contains(SECRET + " ha-1")
          .filteredOn(table.name()::equals)
          .hasSizeGreaterThan(1);
      assertThat(tables().explainSql(query, ExplainDetail.JSON_EXECUTION_PLAN))
          .doesNotContain(SECRET);
    }
  }

  @Test
  void aPlugInsFaultsAreExplainedAndShowNoPassword() throws IOException {
    table.create("f");
    declare("cloudhbase", COLUMNS, PLUG_IN, "password=" + SECRET);
    assertThat(failureOf("INSERT INTO t VALUES ('k', ROW(1, 2), ROW('x'))"))
        .contains("it has no family 'g'")
        .doesNotContain(SECRET);

    declare(
        "cloudhbase",
        COLUMNS,
        "properties.hbase.client.connection.impl=com.example.Absent",
        "password=" + SECRET);
    assertThat(failureOf("INSERT INTO t VALUES ('k', ROW(1, 2), ROW('x'))"))
        .contains("the class com.example.Absent is missing")
        .doesNotContain(SECRET);

    declare(
        "cloudhbase",
        COLUMNS,
        "password=" + SECRET,
        "properties.hbase.client.password=" + SECRET,
        "pasword=x");
    assertThat(failureOf("SELECT * FROM t"))
        .contains("Did you mean 'password'?")
        .doesNotContain(SECRET);
  }

  @Test
  void theZnodeParentAndTheTimeoutAreUsed() {
    declare("hbase-2.2", COLUMNS, "zookeeper.znode.parent=/elsewhere", "connect-timeout=2s");

    assertThat(failureOf("SELECT * FROM t")).contains("(/elsewhere)");
  }

  @Test
  void aMisspeltTableIsAnEarlyErrorAndAnEmptyOneHasNoRows() throws Exception {
    declare("hbase-2.2", COLUMNS);
    assertThat(failureOf("SELECT * FROM t"))
        .contains("table '" + table.name() + "'", "it does not exist");

    declare("hbase-2.2", COLUMNS, "create-table=true");
    assertThat(query("SELECT * FROM t")).isEmpty();
  }

  private String failureOf(String sql) {
    return ExceptionUtils.stringifyException(Assertions.catchThrowable(() -> query(sql)));
  }
}
