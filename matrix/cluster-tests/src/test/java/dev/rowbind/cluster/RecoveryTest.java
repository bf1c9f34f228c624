package dev.rowbind.cluster;

import static dev.rowbind.cluster.FlinkCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbind.testkit.LocalHBase;
import dev.rowbind.testkit.RegionProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One changelog, written by a job that is killed, moved, rescaled and cancelled on its way. */
@EnabledOnOs(OS.LINUX)
class RecoveryTest {
  private static final TableName TABLE = TableName.valueOf("entries");

  @TempDir Path home;
  private LocalHBase hbase;
  private FlinkCluster cluster;

  @Test
  void theTableEndsAsAPlainMapDoes() throws Exception {
    try (RegionProxy network = new RegionProxy();
        LocalHBase server = LocalHBase.start(network.serverSettings());
        FlinkCluster flink =
            new FlinkCluster(home, Jdk.THIS, Jars.all(List.of(Jars.BUNDLE), Jars.flink("2.3")));
        Admin admin = server.connection().getAdmin()) {
      hbase = server;
      cluster = flink;
      hbase.createTable(TABLE.getNameAsString(), "f");

      String job = submit(2);
      awaitProgress(2_000);
      admin.move(admin.getRegions(TABLE).get(0).getEncodedNameAsBytes());
      awaitProgress(5_000);
      assertThat(cluster.rest("/jobs/" + job + "/exceptions"))
          .as("a region's move is a silent retry")
          .contains("\"entries\":[]");

      cluster.taskManager().kill();
      cluster.startTaskManager();
      awaitProgress(9_000);

      String savepoint = cluster.stop(job);
      job = submit(1, "-s", savepoint);
      awaitProgress(14_000);

      // The flush never ends for this job, and reaches the server while the next one writes.
      network.delay(Duration.ofSeconds(8));
      cluster.cli("cancel", job);
      network.delay(Duration.ZERO);
      String last = submit(4, "-s", cluster.latestCheckpoint(job));
      awaitProgress(20_000);

      cluster.cli("cancel", last);
      String end = submit(3, "-s", cluster.latestCheckpoint(last));
      eventually().until(() -> cluster.rest("/jobs/" + end + "/status").contains("FINISHED"));

      Map<Integer, Long> expected = new HashMap<>();
      LongStream.range(0, Jobs.CHANGES)
          .mapToObj(Jobs.Entry::of)
          .forEach(
              entry ->
                  expected.compute(
                      entry.id(), (id, old) -> entry.isDelete() ? null : entry.number()));
      assertThat(rows()).isEqualTo(expected);
    }
  }

  private String submit(int parallelism, String... more) throws IOException, InterruptedException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "run",
                "-d",
                "-p",
                Integer.toString(parallelism),
                "-Dexecution.checkpointing.interval=300ms",
                "-Dexecution.checkpointing.unaligned.enabled=true",
                "-Dexecution.checkpointing.dir=" + home.toUri(),
                "-Dexecution.checkpointing.externalized-checkpoint-retention=RETAIN_ON_CANCELLATION"));
    arguments.addAll(List.of(more));
    arguments.addAll(
        List.of(Jobs.jar(home).toString(), "changelog", hbase.quorum(), TABLE.getNameAsString()));
    return FlinkCluster.jobId(cluster.cli(arguments.toArray(String[]::new)));
  }

  /** Waits for that many changes, and for some more than are stored now. */
  private void awaitProgress(int changes) throws IOException {
    long target = Math.max(changes, highest() + 1000);
    eventually().until(() -> highest() >= target);
  }

  private long highest() throws IOException {
    return rows().values().stream().mapToLong(n -> n).max().orElse(0);
  }

  private Map<Integer, Long> rows() throws IOException {
    Map<Integer, Long> rows = new HashMap<>();
    try (Table table = hbase.connection().getTable(TABLE);
        ResultScanner scanner = table.getScanner(new Scan())) {
      scanner.forEach(row -> rows.put(Bytes.toInt(row.getRow()), Bytes.toLong(row.value())));
    }
    return rows;
  }
}
