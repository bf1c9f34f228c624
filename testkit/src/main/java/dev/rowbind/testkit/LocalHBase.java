package dev.rowbind.testkit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/**
 * A real HBase master, region server and ZooKeeper on loopback, in a child JVM.
 *
 * <pre>{@code
 * try (LocalHBase hbase = LocalHBase.start()) {
 *   HBaseEndpoint endpoint = HBaseEndpoint.zookeeper(hbase.quorum());
 *   ...
 * }
 * }</pre>
 *
 * <p>The server and its files go away on {@link #close}, or when this JVM ends in any way. {@link
 * LocalHBaseExtension} shares one between JUnit tests.
 */
public final class LocalHBase implements AutoCloseable {
  private final ServerProcess server;
  private final Connection connection;

  private LocalHBase(ServerProcess server, Connection connection) {
    this.server = server;
    this.connection = connection;
  }

  /** Starts an empty HBase and returns once it takes requests. */
  public static LocalHBase start() throws IOException {
    return start(Map.of());
  }

  /** Starts an empty HBase with the given {@code hbase-site.xml} settings on the server. */
  public static LocalHBase start(Map<String, String> settings) throws IOException {
    ServerProcess server = ServerProcess.start(settings);
    try {
      // Not HBaseConfiguration.create(): a site file on the classpath may name a real cluster.
      Configuration client = new Configuration(false);
      client.set(HConstants.ZOOKEEPER_QUORUM, server.quorum());
      return new LocalHBase(server, ConnectionFactory.createConnection(client));
    } catch (IOException | RuntimeException e) {
      server.close();
      throw e;
    }
  }

  /** Returns ZooKeeper's address, as {@code host:port}. */
  public String quorum() {
    return server.quorum();
  }

  /** Returns a plain HBase client for arranging and checking rows. Leave it open. */
  public Connection connection() {
    return connection;
  }

  /** Returns the server's JVM, for tests that freeze or measure it. */
  public ProcessHandle process() {
    return server.handle();
  }

  /** Creates a table with HBase's default settings, and its namespace if that is missing. */
  public void createTable(String table, String... families) throws IOException {
    TableDescriptorBuilder descriptor = TableDescriptorBuilder.newBuilder(TableName.valueOf(table));
    for (String family : families) {
      descriptor.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family));
    }
    try (Admin admin = connection.getAdmin()) {
      String namespace = TableName.valueOf(table).getNamespaceAsString();
      synchronized (this) {
        if (!List.of(admin.listNamespaces()).contains(namespace)) {
          admin.createNamespace(NamespaceDescriptor.create(namespace).build());
        }
      }
      admin.createTable(descriptor.build());
    }
  }

  /** Stops the region server and starts another, which then opens the regions. No row is lost. */
  public void restartRegionServer() throws IOException {
    server.take(ServerMain.Step.RESTART_REGION_SERVER);
  }

  /** Stops ZooKeeper and starts it again, with its port, its data and its sessions. */
  public void restartZooKeeper() throws IOException {
    server.take(ServerMain.Step.RESTART_ZOOKEEPER);
  }

  /** Stops the server and deletes its files. */
  @Override
  public void close() throws IOException {
    try (server) {
      connection.close();
    }
  }
}
