package dev.rowbind.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbind.testkit.LocalHBase;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.minikdc.MiniKdc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundle alone, against a real KDC and an HBase that takes nothing but Kerberos. */
class KerberosTest {
  @TempDir Path home;

  @Test
  void aKeytabServesTheSinkTheSourceAndTheLookupAndWrongCredentialsFailEarly() throws Exception {
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), home.toFile());
    kdc.start();
    try {
      String server = "hbase/localhost@" + kdc.getRealm();
      kdc.createPrincipal(keytab("server"), "hbase/localhost");
      kdc.createPrincipal(keytab("alice"), "alice");
      kdc.createPrincipal(keytab("bob"), "bob");
      Map<String, String> shared =
          Map.of(
              "hbase.security.authentication",
              "kerberos",
              "hbase.master.kerberos.principal",
              server,
              "hbase.regionserver.kerberos.principal",
              server);
      Map<String, String> settings = new HashMap<>(shared);
      settings.putAll(
          Map.of(
              "hadoop.security.authentication",
              "kerberos",
              "hbase.master.keytab.file",
              keytab("server").toString(),
              "hbase.regionserver.keytab.file",
              keytab("server").toString()));

      try (LocalHBase hbase = LocalHBase.start(settings);
          FlinkCluster cluster =
              new FlinkCluster(home, Jdk.THIS, Jars.all(List.of(Jars.BUNDLE), Jars.flink("2.3")))) {
        String table =
            "SET 'table.dml-sync' = 'true';\nCREATE TABLE t (k INT, f ROW<word STRING>) WITH ('connector' = 'rowbind', 'table-name' = 't', 'create-table' = 'true', 'connect-timeout' = '15s', 'zookeeper.quorum' = '"
                + hbase.quorum()
                + "'"
                + shared.entrySet().stream()
                    .map(
                        setting ->
                            ", 'properties."
                                + setting.getKey()
                                + "' = '"
                                + setting.getValue()
                                + "'")
                    .collect(joining())
                + "%s);\n";
        String login =
            ", 'properties.hbase.client.keytab.principal' = 'alice', 'properties.hbase.client.keytab.file' = '%s'";
        String insert = "INSERT INTO t VALUES (1, ROW('one')), (2, ROW('two'));\n";

        assertThat(
                cluster.sql(
                    table.formatted(login.formatted(keytab("alice")))
                        + insert
                        + "SELECT a.f.word || '+' || b.f.word FROM (SELECT *, PROCTIME() AS p FROM t) AS a JOIN t FOR SYSTEM_TIME AS OF a.p AS b ON a.k + 1 = b.k;"))
            .contains("one+two");
        // In the same TaskManager, which must not lend these the login above.
        assertThat(cluster.script(table.formatted(login.formatted(keytab("bob"))) + insert))
            .contains("Cannot log in as 'alice' with the keytab");
        assertThat(cluster.script(table.formatted("") + insert))
            .contains("this JVM has no ticket and no token");
      }
    } finally {
      kdc.stop();
      System.clearProperty(MiniKdc.JAVA_SECURITY_KRB5_CONF);
    }
  }

  private File keytab(String name) {
    return home.resolve(name + ".keytab").toFile();
  }
}
