package dev.rowbind.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * A standalone session cluster on loopback, in processes of its own, with no JVM flags but for
 * memory.
 */
final class FlinkCluster implements AutoCloseable {
  private final Path home;
  private final Jdk jdk;
  private final List<Path> lib;
  private final int restPort = freePort();
  private final Command jobManager;
  private Command taskManager;
  private int started;

  /** Starts a cluster with these jars in its {@code lib} folder. */
  FlinkCluster(Path home, Jdk jdk, List<Path> lib) throws IOException {
    this.home = home;
    this.jdk = jdk;
    this.lib = lib;
    Files.writeString(
        home.resolve("config.yaml"),
        """
        jobmanager.rpc.address: localhost
        jobmanager.rpc.port: %d
        jobmanager.bind-host: localhost
        taskmanager.host: localhost
        taskmanager.bind-host: localhost
        rest.address: localhost
        rest.bind-address: localhost
        rest.port: %d
        sql-gateway.endpoint.rest.bind-address: localhost
        io.tmp.dirs: %3$s
        web.tmpdir: %3$s
        metrics.fetcher.update-interval: 100 ms
        heartbeat.interval: 1 s
        heartbeat.timeout: 30 s
        taskmanager.numberOfTaskSlots: 4
        taskmanager.cpu.cores: 2
        taskmanager.memory.task.heap.size: 128m
        taskmanager.memory.task.off-heap.size: 0m
        taskmanager.memory.framework.heap.size: 128m
        taskmanager.memory.framework.off-heap.size: 128m
        taskmanager.memory.network.min: 32m
        taskmanager.memory.network.max: 32m
        taskmanager.memory.managed.size: 128m
        taskmanager.memory.jvm-metaspace.size: 256m
        taskmanager.memory.jvm-overhead.min: 192m
        taskmanager.memory.jvm-overhead.max: 192m
        """
            .formatted(freePort(), restPort, home));
    jobManager =
        java(
            "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            "--configDir",
            home.toString());
    startTaskManager();
  }

  void startTaskManager() throws IOException {
    taskManager =
        java(
            "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
            "--configDir",
            home.toString());
  }

  Command taskManager() {
    return taskManager;
  }

  Command jobManager() {
    return jobManager;
  }

  /** Runs a script that is to succeed. */
  String sql(String script) throws IOException, InterruptedException {
    String output = script(script);
    assertThat(output).doesNotContain("[ERROR]");
    return output;
  }

  /** Runs a script through Flink's SQL client, and returns what that printed. */
  String script(String script) throws IOException, InterruptedException {
    awaitReady();
    Path file =
        Files.writeString(
            home.resolve("script.sql"),
            "SET 'sql-client.execution.result-mode' = 'tableau';\nSET 'sql-client.verbose' = 'true';\n"
                + script);
    return java(
            "org.apache.flink.table.client.SqlClient",
            "embedded",
            "--history",
            home.resolve("history").toString(),
            "-f",
            file.toString())
        .output();
  }

  /** Runs Flink's command line, as in {@code flink run}. */
  String cli(String... arguments) throws IOException, InterruptedException {
    awaitReady();
    return java("org.apache.flink.client.cli.CliFrontend", arguments).output();
  }

  /** Stops a job, and returns its savepoint. */
  String stop(String job) throws IOException, InterruptedException {
    return find("Path: (\\S+)", cli("stop", "--savepointPath", home.toUri().toString(), job));
  }

  String latestCheckpoint(String job) throws IOException, InterruptedException {
    return find(
        "\"completed\":\\{.*?\"external_path\":\"([^\"]+)", rest("/jobs/" + job + "/checkpoints"));
  }

  static String jobId(String printed) {
    return find("JobID (\\w+)", printed);
  }

  String rest(String path) throws IOException, InterruptedException {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create("http://localhost:" + restPort + path)).build(),
            HttpResponse.BodyHandlers.ofString())
        .body();
  }

  @Override
  public void close() {
    taskManager.kill();
    jobManager.kill();
  }

  static ConditionFactory eventually() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(100))
        .atMost(Duration.ofMinutes(2));
  }

  private void awaitReady() {
    eventually()
        .ignoreExceptions()
        .failFast(
            () ->
                assertThat(List.of(jobManager, taskManager))
                    .allSatisfy(
                        one ->
                            assertThat(one.process().isAlive())
                                .withFailMessage(one::printed)
                                .isTrue()))
        .until(() -> rest("/overview").contains("\"taskmanagers\":1"));
  }

  private Command java(String mainClass, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                jdk.tool("java"),
                "-Xmx" + (mainClass.endsWith("Runner") ? 256 : 512) + "m",
                "-Djava.io.tmpdir=" + home,
                // Java's serialization holds classes softly, which would look like a leak.
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                lib.stream().map(Path::toString).collect(joining(File.pathSeparator)),
                mainClass));
    command.addAll(List.of(arguments));
    if (mainClass.endsWith("CliFrontend")) {
      // Flink's own DataStream environment needs this, and its start scripts pass it.
      command.add(1, "--add-opens=java.base/java.util=ALL-UNNAMED");
    }
    Optional.ofNullable(System.getProperty("java.security.krb5.conf"))
        .ifPresent(file -> command.add(1, "-Djava.security.krb5.conf=" + file));
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().put("FLINK_CONF_DIR", home.toString());
    process.environment().put("LC_ALL", "C.UTF-8");
    return Command.start(process, home.resolve(++started + ".log"));
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String find(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(text))
        .group(1);
  }
}
