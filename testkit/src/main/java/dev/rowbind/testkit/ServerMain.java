package dev.rowbind.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.util.JVMClusterUtil;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.jspecify.annotations.Nullable;

/**
 * The child JVM: runs ZooKeeper and HBase in the given folder until its standard input closes. Each
 * line of that input is a {@link Step}, and when a step is done, a file of its name holds
 * ZooKeeper's address.
 */
final class ServerMain {
  private static final String LOOPBACK = "127.0.0.1";

  enum Step {
    START,
    RESTART_REGION_SERVER,
    RESTART_ZOOKEEPER
  }

  private final Path home;
  private final Configuration conf;
  private final MiniZooKeeperCluster zooKeeper;
  private @Nullable LocalHBaseCluster hbase;
  private int port;

  private ServerMain(Path home) {
    this.home = home;
    this.conf = configuration(home);
    this.zooKeeper = new MiniZooKeeperCluster(conf);
  }

  /** The pipe closes however the owner ends, also when it is killed and runs no shutdown hook. */
  public static void main(String[] args) {
    Path home = Path.of(args[0]);
    try {
      ServerMain server = new ServerMain(home);
      Executor steps = Executors.newSingleThreadExecutor();
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .forEach(line -> steps.execute(() -> server.take(Step.valueOf(line))));
    } catch (Throwable failure) {
      fail(failure);
    }
    FileUtils.deleteQuietly(home.toFile());
    Runtime.getRuntime().halt(0);
  }

  private void take(Step step) {
    try {
      switch (step) {
        case START -> start();
        case RESTART_REGION_SERVER -> restartRegionServer(requireNonNull(hbase));
        case RESTART_ZOOKEEPER -> restartZooKeeper();
      }
      Path draft = Files.writeString(home.resolve("draft"), LOOPBACK + ":" + port);
      Files.move(draft, home.resolve(step.name()), StandardCopyOption.ATOMIC_MOVE);
    } catch (Throwable failure) {
      fail(failure);
    }
  }

  private void start() throws IOException, InterruptedException {
    // Or a second region server in this JVM would fail on its metrics' names.
    DefaultMetricsSystem.setMiniClusterMode(true);
    port = zooKeeper.startup(home.resolve("zookeeper").toFile());
    conf.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, port);
    hbase = new LocalHBaseCluster(conf);
    hbase.startup();
  }

  private static void restartRegionServer(LocalHBaseCluster cluster) throws IOException {
    for (JVMClusterUtil.RegionServerThread running : cluster.getLiveRegionServers()) {
      running.getRegionServer().stop("Restarting");
      cluster.waitOnRegionServer(running);
    }
    JVMClusterUtil.RegionServerThread next = cluster.addRegionServer();
    next.start();
    next.waitForServerOnline();
  }

  private void restartZooKeeper() throws IOException, InterruptedException {
    zooKeeper.shutdown();
    zooKeeper.addClientPort(port);
    if (zooKeeper.startup(home.resolve("zookeeper").toFile()) != port) {
      throw new IOException("ZooKeeper's port has been taken");
    }
  }

  /** The owner shows this output, and there may be no logging back end to rely on. */
  private static void fail(Throwable failure) {
    failure.printStackTrace(System.out);
    Runtime.getRuntime().halt(1);
  }

  private static Configuration configuration(Path home) {
    Configuration conf = HBaseConfiguration.create();
    conf.set("hbase.rootdir", home.resolve("data").toUri().toString());
    conf.set("hbase.tmp.dir", home.resolve("tmp").toString());
    conf.set("hadoop.tmp.dir", home.resolve("tmp").toString());
    conf.set("hbase.zookeeper.quorum", LOOPBACK);
    conf.set("hbase.zookeeper.property.clientPortAddress", LOOPBACK);
    conf.set("hbase.master.hostname", "localhost");
    conf.set("hbase.unsafe.regionserver.hostname", "localhost");
    conf.setBoolean(LocalHBaseCluster.ASSIGN_RANDOM_PORTS, true);
    for (String role : List.of("master", "regionserver")) {
      conf.setIfUnset("hbase." + role + ".ipc.address", LOOPBACK);
      conf.setInt("hbase." + role + ".info.port", -1);
    }
    // The local filesystem lacks the hflush and hsync that HBase otherwise insists on.
    conf.setBoolean("hbase.unsafe.stream.capability.enforce", false);
    conf.set("hbase.wal.provider", "filesystem");
    // There are no other servers to wait for, so start-up and table creation need not dawdle.
    conf.setIfUnset("hbase.master.wait.on.regionservers.maxtostart", "1");
    conf.setIfUnset("hbase.procedure.remote.dispatcher.delay.msec", "10");
    return conf;
  }
}
