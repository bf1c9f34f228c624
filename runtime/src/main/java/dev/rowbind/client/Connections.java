package dev.rowbind.client;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** Opens connections within a deadline. */
final class Connections {
  private Connections() {}

  static AsyncConnection open(HBaseEndpoint endpoint, Deadline deadline)
      throws IOException, InterruptedException {
    CompletableFuture<AsyncConnection> connecting =
        ConnectionFactory.createAsyncConnection(endpoint.configuration());
    try {
      return connecting.get(deadline.millisLeft(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw unreachable(endpoint, String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
    } catch (TimeoutException e) {
      closeOnArrival(connecting);
      throw unreachable(
          endpoint,
          "ZooKeeper did not answer within " + endpoint.connectTimeout().toMillis() + " ms",
          e);
    } catch (InterruptedException e) {
      closeOnArrival(connecting);
      throw e;
    }
  }

  /** The client cannot be told to stop trying; it frees itself when its own timeout ends. */
  private static void closeOnArrival(CompletableFuture<AsyncConnection> connecting) {
    var unused = connecting.thenAccept(IOUtils::closeQuietly);
  }

  private static IOException unreachable(HBaseEndpoint endpoint, String reason, Exception cause) {
    return new IOException(
        "Cannot reach %s: %s. Check the quorum's hosts and ports, the znode parent, and that HBase is running."
            .formatted(endpoint, reason),
        cause);
  }
}
