package dev.rowbind.it.support;

import java.io.IOException;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.BufferedMutatorParams;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.TableBuilder;
import org.apache.hadoop.hbase.security.User;

/**
 * A client plug-in as Alibaba's is built: with the constructor of HBase 2.5 and earlier. It counts
 * what it is asked.
 */
public final class StandInConnection implements Connection {
  /**
   * By user name: the password and the cluster id that it was given, and the tables that it opened.
   */
  public static final Map<String, Queue<String>> SEEN = new ConcurrentHashMap<>();

  private final Connection real;
  private final Queue<String> seen;

  @SuppressWarnings("unused")
  StandInConnection(Configuration conf, ExecutorService pool, User user) throws IOException {
    seen =
        SEEN.computeIfAbsent(
            conf.get("hbase.client.username", ""), name -> new ConcurrentLinkedQueue<>());
    seen.add(conf.get("hbase.client.password") + " " + conf.get("haclient.cluster.id"));
    Configuration plain = new Configuration(conf);
    plain.unset("hbase.client.connection.impl");
    real = ConnectionFactory.createConnection(plain);
  }

  @Override
  public TableBuilder getTableBuilder(TableName name, ExecutorService pool) {
    seen.add(name.getNameAsString());
    return real.getTableBuilder(name, pool);
  }

  @Override
  public Configuration getConfiguration() {
    return real.getConfiguration();
  }

  @Override
  public BufferedMutator getBufferedMutator(TableName name) throws IOException {
    return real.getBufferedMutator(name);
  }

  @Override
  public BufferedMutator getBufferedMutator(BufferedMutatorParams params) throws IOException {
    return real.getBufferedMutator(params);
  }

  @Override
  public RegionLocator getRegionLocator(TableName name) throws IOException {
    return real.getRegionLocator(name);
  }

  @Override
  public void clearRegionLocationCache() {
    real.clearRegionLocationCache();
  }

  @Override
  public Admin getAdmin() throws IOException {
    return real.getAdmin();
  }

  @Override
  public void close() throws IOException {
    real.close();
  }

  @Override
  public boolean isClosed() {
    return real.isClosed();
  }

  @Override
  public void abort(String why, Throwable cause) {
    real.abort(why, cause);
  }

  @Override
  public boolean isAborted() {
    return real.isAborted();
  }
}
