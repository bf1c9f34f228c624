package dev.rowbind.client;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.annotation.Internal;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.AsyncTable;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.jspecify.annotations.Nullable;

/**
 * One subtask's connection to one table. Its futures complete on HBase's network thread, and fail
 * with an {@link IOException} that names the table, the cause and the way out.
 */
@Internal
public final class TableClient implements AutoCloseable {
  private static final String MAX_CELL_SIZE = "hbase.client.keyvalue.maxsize";
  private static final int DEFAULT_MAX_CELL_SIZE = 10 << 20;

  private final TableAccess table;
  private final TableName name;
  private final AsyncConnection connection;
  private final RowSelection selection;

  private TableClient(TableAccess table, AsyncConnection connection) {
    this.table = table;
    this.name = TableName.valueOf(table.table());
    this.connection = connection;
    this.selection = new RowSelection(table.layout());
  }

  /** Connects, and checks or creates the table, within the endpoint's connect timeout. */
  public static TableClient open(TableAccess table) throws IOException {
    // HBase's threads and Hadoop's shutdown hook keep the context class loader that they first see,
    // and Flink's refuses to work once its job has ended.
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    thread.setContextClassLoader(HBaseConfiguration.class.getClassLoader());
    try {
      return connectAndCheck(table);
    } catch (InterruptedException e) {
      thread.interrupt();
      throw new InterruptedIOException("Interrupted while connecting to " + table);
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  private static TableClient connectAndCheck(TableAccess table)
      throws IOException, InterruptedException {
    Deadline deadline = Deadline.after(table.endpoint().connectTimeout());
    AsyncConnection connection = Connections.open(table.endpoint(), deadline);
    try {
      new TableCheck(connection, table, deadline).run();
      return new TableClient(table, connection);
    } catch (IOException | InterruptedException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Waits for one of this class's futures, and throws what it failed with. */
  public static <T extends @Nullable Object> T await(CompletableFuture<T> future)
      throws IOException, InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      throw new IOException(cause.getMessage(), cause);
    }
  }

  /** Returns the size of the largest cell that may be written, with its key and its names. */
  public int maxCellSize() {
    int limit = connection.getConfiguration().getInt(MAX_CELL_SIZE, DEFAULT_MAX_CELL_SIZE);
    return limit > 0 ? limit : Integer.MAX_VALUE;
  }

  /** Applies mutations. HBase's client retries passing faults with back-off, unchanged. */
  public CompletableFuture<?> write(List<Mutation> mutations) {
    return explained("write to", connection.getTable(name).batchAll(mutations));
  }

  /** Returns, for each key in turn, a list with its row or an empty list. */
  public CompletableFuture<List<List<PackedRow>>> read(
      List<KeyBytes> keys, ReadRetries retries, Runnable onRetry) {
    List<Get> gets = keys.stream().map(selection::get).toList();
    return explained(
        "read from",
        retries
            .run(deadline -> within(deadline).getAll(gets), onRetry, () -> !connection.isClosed())
            .thenApply(results -> results.stream().map(this::rows).toList()));
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }

  private AsyncTable<?> within(Deadline deadline) {
    return connection
        .getTableBuilder(name)
        .setOperationTimeout(deadline.millisLeft(), TimeUnit.MILLISECONDS)
        .build();
  }

  private List<PackedRow> rows(Result result) {
    return result.isEmpty() ? List.of() : List.of(selection.pack(result));
  }

  private <T> CompletableFuture<T> explained(String action, CompletableFuture<T> request) {
    return request.exceptionallyCompose(
        failure -> CompletableFuture.failedFuture(Faults.explain(action, table, failure)));
  }
}
