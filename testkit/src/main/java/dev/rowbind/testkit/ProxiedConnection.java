package dev.rowbind.testkit;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/**
 * One connection through a {@link RegionProxy}. Requests wait in a queue, each piece until it is
 * due.
 */
final class ProxiedConnection implements Closeable {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final int HEADER_BYTES = 100;

  /**
   * Long enough on loopback for the rest of a request to arrive, or for the server to take it up.
   */
  private static final long SETTLE_MILLIS = 100;

  /** A piece with no bytes ends the requests. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Piece(byte[] bytes, long dueNanos) {}

  interface Work {
    void run() throws IOException, InterruptedException;
  }

  private final Socket client;
  private final Socket server;
  private final Supplier<Duration> delay;
  private final Consumer<ProxiedConnection> onClose;
  private final BlockingQueue<Piece> requests = new LinkedBlockingQueue<>();
  private volatile Duration hold = Duration.ZERO;
  private volatile boolean losesReply;

  /** The master's orders to open and close regions are no client's traffic. */
  private volatile boolean isAdmin;

  ProxiedConnection(
      Socket client, Socket server, Supplier<Duration> delay, Consumer<ProxiedConnection> onClose)
      throws IOException {
    this.client = client;
    this.server = server;
    this.delay = delay;
    this.onClose = onClose;
    client.setTcpNoDelay(true);
    server.setTcpNoDelay(true);
  }

  static void background(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException closed) {
                // That is how each of these threads ends.
              }
            },
            "RegionProxy");
    thread.setDaemon(true);
    thread.start();
  }

  void start() {
    background(this::readRequests);
    background(this::sendRequests);
    background(this::passReplies);
  }

  void hold(Duration time) {
    hold = isAdmin ? Duration.ZERO : time;
  }

  void loseReply() {
    losesReply = !isAdmin;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(client, server);
    onClose.accept(this);
  }

  private void readRequests() throws IOException {
    try (client) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long read = 0;
      for (int length; (length = client.getInputStream().read(buffer)) > 0; read += length) {
        if (read < HEADER_BYTES
            && new String(buffer, 0, length, StandardCharsets.ISO_8859_1)
                .contains("AdminService")) {
          isAdmin = true;
        }
        Duration held = hold;
        requests.add(
            new Piece(
                Arrays.copyOf(buffer, length),
                System.nanoTime() + delay.get().plus(held).toNanos()));
        if (!held.isZero()) {
          client.setSoTimeout((int) SETTLE_MILLIS);
        }
      }
    } finally {
      requests.add(new Piece(new byte[0], 0));
    }
  }

  private void sendRequests() throws IOException, InterruptedException {
    try (this) {
      for (Piece piece = requests.take(); piece.bytes.length > 0; piece = requests.take()) {
        for (long left; (left = piece.dueNanos - System.nanoTime()) > 0; ) {
          LockSupport.parkNanos(left);
        }
        server.getOutputStream().write(piece.bytes);
      }
      // A server drops the waiting calls of a connection that has closed.
      Thread.sleep(SETTLE_MILLIS);
    }
  }

  /** Leaves the server's side open, since requests may still be held for it. */
  private void passReplies() throws IOException {
    try (client) {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int length; (length = server.getInputStream().read(buffer)) > 0 && !losesReply; ) {
        client.getOutputStream().write(buffer, 0, length);
      }
    }
  }
}
