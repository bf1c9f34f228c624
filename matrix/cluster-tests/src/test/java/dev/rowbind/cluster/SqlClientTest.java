package dev.rowbind.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.rowbind.testkit.LocalHBase;
import dev.rowbind.testkit.LocalHBaseExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The bundle as users install it. */
@ExtendWith(LocalHBaseExtension.class)
class SqlClientTest {
  @TempDir Path home;

  static Stream<Arguments> installations() {
    String addJar = "ADD JAR '" + Jars.BUNDLE + "';";
    return Stream.of(
        arguments("alone", "2.3", Jdk.OTHER, List.of(Jars.BUNDLE), ""),
        arguments("added", "2.3", Jdk.THIS, List.of(), addJar),
        arguments("beside", "2.3", Jdk.THIS, Jars.all(List.of(Jars.BUNDLE), Jars.hadoop()), ""),
        arguments("addedBeside", "1.20", Jdk.THIS, Jars.hadoop(), addJar),
        arguments(
            "withoutHadoop",
            "2.3",
            Jdk.THIS,
            Jars.all(List.of(Jars.BUNDLE_WITHOUT_HADOOP), Jars.hadoop()),
            ""));
  }

  @ParameterizedTest(name = "{0} on Flink {1}")
  @MethodSource("installations")
  void aScriptWritesScansAndLooksUp(
      String table, String flink, Jdk jdk, List<Path> lib, String firstLine, LocalHBase hbase)
      throws Exception {
    try (FlinkCluster cluster = new FlinkCluster(home, jdk, Jars.all(lib, Jars.flink(flink)))) {
      String output =
          cluster.sql(
              firstLine
                  + """

          SET 'table.dml-sync' = 'true';
          CREATE TABLE t (k INT, f ROW<word STRING>) WITH (
            'connector' = 'hbase-2.2', 'table-name' = '%s', 'zookeeper.quorum' = '%s', 'create-table' = 'true',
            'lookup.cache' = 'PARTIAL', 'lookup.partial-cache.max-rows' = '10');
          INSERT INTO t VALUES (1, ROW('one')), (2, ROW('two')), (3, ROW('three'));
          SELECT a.f.word || '+' || b.f.word FROM (SELECT *, PROCTIME() AS p FROM t WHERE k IN (1, 2)) AS a
            JOIN t FOR SYSTEM_TIME AS OF a.p AS b ON a.k + 1 = b.k;
          """
                      .formatted(table, hbase.quorum()));

      assertThat(output).contains("one+two", "two+three");
    }
  }

  @Test
  void theBundleHidesEveryLibraryButHBase() throws IOException {
    try (JarFile jar = new JarFile(Jars.BUNDLE.toFile())) {
      assertThat(
              jar.stream()
                  .map(JarEntry::getName)
                  .filter(name -> name.endsWith(".class"))
                  .filter(
                      name ->
                          !name.matches(
                              "(dev/rowbind|org/apache/hbase|org/apache/hadoop/hbase)/.*"))
                  .limit(20))
          .isEmpty();
    }
  }
}
