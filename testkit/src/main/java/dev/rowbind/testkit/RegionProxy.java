package dev.rowbind.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stands between clients and the region server of a {@link LocalHBase}, on loopback, and can slow
 * or break their connections.
 *
 * <pre>{@code
 * try (RegionProxy network = new RegionProxy();
 *     LocalHBase hbase = LocalHBase.start(network.serverSettings())) {
 *   ...
 *   network.cut();
 * }
 * }</pre>
 *
 * <p>The server listens on 127.0.0.2, which macOS has only after {@code ifconfig lo0 alias
 * 127.0.0.2}.
 */
public final class RegionProxy implements AutoCloseable {
  private static final String SERVER_ADDRESS = "127.0.0.2";

  private final ServerSocket listener;
  private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();
  private volatile Duration delay = Duration.ZERO;

  /** Starts to listen, on a free port. */
  public RegionProxy() throws IOException {
    listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    ProxiedConnection.background(this::accept);
  }

  /** Returns the settings that put a server behind this proxy. */
  public Map<String, String> serverSettings() {
    return Map.of(
        "hbase.regionserver.ipc.address",
        SERVER_ADDRESS,
        "hbase.regionserver.port",
        Integer.toString(listener.getLocalPort()));
  }

  /** Lets every request from now on take this much longer to arrive. */
  public void delay(Duration added) {
    delay = added;
  }

  /** Closes every connection. */
  public void cut() {
    connections.forEach(ProxiedConnection::close);
  }

  /**
   * Lets each connection's next request run, and closes the connection in the place of the reply.
   */
  public void loseReplies() {
    connections.forEach(ProxiedConnection::loseReply);
  }

  /**
   * Keeps each connection's next requests back, and closes it towards its client, which therefore
   * tries again. The server gets them after this long.
   */
  public void holdRequests(Duration time) {
    connections.forEach(connection -> connection.hold(time));
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      try {
        ProxiedConnection connection =
            new ProxiedConnection(
                client,
                new Socket(SERVER_ADDRESS, listener.getLocalPort()),
                () -> delay,
                connections::remove);
        connections.add(connection);
        connection.start();
      } catch (IOException serverIsDown) {
        client.close();
      }
    }
  }
}
