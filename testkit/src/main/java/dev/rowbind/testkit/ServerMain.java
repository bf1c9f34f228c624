package dev.rowbind.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/** The child JVM: runs ZooKeeper and HBase in the given folder until its standard input closes. */
final class ServerMain {
  /** Appears in the folder, holding ZooKeeper's address, once HBase takes requests. */
  static final String QUORUM_FILE = "quorum";

  private static final String LOOPBACK = "127.0.0.1";

  private ServerMain() {}

  public static void main(String[] args) {
    Path home = Path.of(args[0]);
    new Thread(() -> endWithOwner(home), "owner-watch").start();
    try {
      Path draft = Files.writeString(home.resolve(QUORUM_FILE + ".tmp"), startServers(home));
      Files.move(draft, home.resolve(QUORUM_FILE), StandardCopyOption.ATOMIC_MOVE);
    } catch (Throwable failure) {
      // The owner shows this output, and there may be no logging back end to rely on.
      failure.printStackTrace(System.out);
      Runtime.getRuntime().halt(1);
    }
  }

  /** The pipe closes however the owner ends, also when it is killed and runs no shutdown hook. */
  private static void endWithOwner(Path home) {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      FileUtils.deleteQuietly(home.toFile());
      Runtime.getRuntime().halt(0);
    }
  }

  private static String startServers(Path home) throws IOException, InterruptedException {
    Configuration conf = configuration(home);
    int port = new MiniZooKeeperCluster(conf).startup(home.resolve("zookeeper").toFile());
    conf.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, port);
    new LocalHBaseCluster(conf).startup();
    return LOOPBACK + ":" + port;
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
    for (String role : List.of("master", "regionserver")) {
      conf.setIfUnset("hbase." + role + ".ipc.address", LOOPBACK);
      conf.setInt("hbase." + role + ".port", 0);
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
