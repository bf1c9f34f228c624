package dev.rowbind.cluster;

import static dev.rowbind.cluster.FlinkCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbind.testkit.LocalHBase;
import dev.rowbind.testkit.LocalHBaseExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What jobs leave behind in a long-lived cluster, whose TaskManager has a heap of 256 MB. */
@ExtendWith(LocalHBaseExtension.class)
@EnabledOnOs(OS.LINUX)
class SessionClusterTest {
  private static final int JOBS = 50;

  /**
   * A cached method handle, the process reaper and new threads of Flink's pools each hold on to a
   * recent one.
   */
  private static final int LOADERS_THAT_THE_JDK_KEEPS = 6;

  @TempDir Path home;

  private record Footprint(long threads, long sockets, long classLoaders, long directBytes) {}

  @ParameterizedTest(name = "the bundle in {0}")
  @ValueSource(strings = {"lib", "job"})
  void fiftyJobsLeaveNothingBehind(String place, LocalHBase hbase) throws Exception {
    hbase.createTable(place, "f");
    put(hbase, place, 1, Bytes.toBytes(0L));
    boolean inLib = place.equals("lib");
    try (FlinkCluster cluster =
        new FlinkCluster(
            home,
            Jdk.THIS,
            Jars.all(inLib ? List.of(Jars.BUNDLE) : List.of(), Jars.flink("2.3")))) {
      ThrowingConsumer<Integer, Exception> run =
          jobs ->
              cluster.cli(
                  "run",
                  "-C",
                  (inLib ? home : Jars.BUNDLE).toUri().toString(),
                  Jobs.jar(home).toString(),
                  "repeat",
                  hbase.quorum(),
                  place,
                  jobs.toString());
      run.accept(3);
      Footprint before =
          eventually()
              .until(
                  () -> footprint(cluster),
                  first -> first.directBytes >= 0 && first.threads <= (inLib ? 3 : 0));

      run.accept(JOBS);

      eventually()
          .untilAsserted(
              () -> {
                Footprint after = footprint(cluster);
                assertThat(after.threads).isLessThanOrEqualTo(before.threads);
                assertThat(after.sockets).isLessThanOrEqualTo(before.sockets);
                assertThat(after.classLoaders).isLessThanOrEqualTo(LOADERS_THAT_THE_JDK_KEEPS);
                assertThat(after.directBytes).isLessThanOrEqualTo(before.directBytes + (32 << 20));
                assertThat(
                        jcmd(cluster.jobManager(), "Thread.print")
                            .lines()
                            .filter(line -> line.matches("\".*(Rowbind|RPCClient|ReadOnlyZK).*")))
                    .isEmpty();
              });
      assertThat(cluster.taskManager().printed()).doesNotContain("NoClassDefFoundError");
      try (Table table = hbase.connection().getTable(TableName.valueOf(place))) {
        assertThat(Bytes.toLong(table.get(new Get(Bytes.toBytes(0))).value()))
            .isEqualTo(2 * (JOBS + 3));
      }
    }
  }

  @Test
  void aTableLargerThanTheHeapIsScannedAndCopiedButNotCached(LocalHBase hbase) throws Exception {
    hbase.createTable("big", "f");
    hbase.createTable("twin", "f");
    put(hbase, "big", 3_000, new byte[100_000]);
    String table =
        "CREATE TABLE %1$s (k INT, f ROW<number BYTES>) WITH ('connector' = 'rowbind', 'table-name' = '%1$s', 'zookeeper.quorum' = '"
            + hbase.quorum()
            + "', 'lookup.cache' = 'FULL');\n";
    try (FlinkCluster cluster =
        new FlinkCluster(home, Jdk.THIS, Jars.all(List.of(Jars.BUNDLE), Jars.flink("2.3")))) {
      String output =
          cluster.script(
              table.formatted("big")
                  + table.formatted("twin")
                  + """
          SET 'table.dml-sync' = 'true';
          INSERT INTO twin SELECT * FROM big;
          SELECT 'found ' || CAST(k AS STRING) FROM twin WHERE k = 2999;
          SELECT h.f FROM (SELECT 1 AS k, PROCTIME() AS p) AS v JOIN big FOR SYSTEM_TIME AS OF v.p AS h ON v.k = h.k;
          """);

      assertThat(output)
          .contains("found 2999", "Cannot cache the whole of table 'big'", "Use an LRU cache")
          .doesNotContain("OutOfMemoryError");
      assertThat(cluster.taskManager().process().isAlive()).isTrue();
    }
  }

  /**
   * Counts only the threads of Rowbind and its libraries, since Flink's own pools grow and shrink.
   */
  private Footprint footprint(FlinkCluster cluster) throws IOException, InterruptedException {
    Command taskManager = cluster.taskManager();
    jcmd(taskManager, "GC.run");
    long threads =
        jcmd(taskManager, "Thread.print")
            .lines()
            .filter(
                line ->
                    line.matches(
                        "\".*(Rowbind|RPC|Rpc|Async-Client|ReadOnlyZK|SendThread|EventThread|hadoop).*"))
            .count();
    long loaders =
        jcmd(taskManager, "VM.classloader_stats")
            .lines()
            .filter(line -> line.endsWith("ChildFirstClassLoader"))
            .count();
    String id = cluster.rest("/taskmanagers").replaceFirst(".*?\"id\":\"([^\"]+)\".*", "$1");
    String direct =
        cluster
            .rest("/taskmanagers/" + id + "/metrics?get=Status.JVM.Memory.Direct.MemoryUsed")
            .replaceFirst(".*\"value\":\"(\\d+)\".*", "$1");
    try (Stream<Path> files =
        Files.list(Path.of("/proc", Long.toString(taskManager.process().pid()), "fd"))) {
      return new Footprint(
          threads,
          files.filter(file -> !Files.isRegularFile(file)).count(),
          loaders,
          direct.equals("[]") ? -1 : Long.parseLong(direct));
    }
  }

  private String jcmd(Command jvm, String command) throws IOException, InterruptedException {
    return Command.start(
            new ProcessBuilder(Jdk.THIS.tool("jcmd"), Long.toString(jvm.process().pid()), command),
            home.resolve("jcmd.log"))
        .output();
  }

  private static void put(LocalHBase hbase, String name, int rows, byte[] value)
      throws IOException {
    try (BufferedMutator table = hbase.connection().getBufferedMutator(TableName.valueOf(name))) {
      for (int row = 0; row < rows; row++) {
        table.mutate(
            new Put(Bytes.toBytes(row))
                .addColumn(Bytes.toBytes("f"), Bytes.toBytes("number"), value));
      }
    }
  }
}
