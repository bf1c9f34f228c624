package dev.rowbind.sink;

import dev.rowbind.client.Mail;
import dev.rowbind.client.TableClient;
import dev.rowbind.schema.BadRecordException;
import dev.rowbind.schema.BadRecords;
import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.StoredColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.jspecify.annotations.Nullable;

/**
 * Writes one subtask's records.
 *
 * <p>Keys are hashed to {@link Lane lanes}. Each lane has one batch in flight while the next fills,
 * and within a batch a key's changes merge. A batch takes its timestamp when it is sealed, above
 * the lane's last, and keeps it through retries. So a request that timed out and lands late loses
 * to whatever came after it, and order never depends on when a server runs a request.
 *
 * <p>Everything here runs on the task's thread. When the buffer is full, that thread waits for the
 * batches in flight, which is the back-pressure and bounds memory at two buffers. Nothing goes into
 * Flink's state: a checkpoint waits until all is stored.
 */
final class HBaseWriter<T> implements SinkWriter<T> {
  /** Enough requests at once to keep a server busy while the next ones are built. */
  private static final int LANES = 3;

  /** A lane seals one batch a millisecond at most, which only a batch for each record can reach. */
  private static final int WRITE_THROUGH_LANES = 256;

  private final TableClient client;
  private final ChangeEncoder<T> encoder;
  private final BufferLimits limits;
  private final BadRecords<T> badRecords;
  private final @Nullable TaskInfo unshuffledTask;
  private final MailboxExecutor mailbox;
  private final ProcessingTimeService timers;
  private final List<Lane> lanes = new ArrayList<>();

  private int bufferedRows;
  private long bufferedBytes;
  private boolean timerSet;
  private boolean closed;

  HBaseWriter(HBaseSink<T> sink, TableClient client, StampClock clock, WriterInitContext context) {
    StoredColumns columns = new StoredColumns(sink.table().layout());
    SinkMetrics metrics = new SinkMetrics(context.metricGroup());
    this.client = client;
    this.encoder =
        new ChangeEncoder<>(sink.table().layout(), columns, sink.rules(), client.maxCellSize());
    this.limits = sink.limits();
    this.badRecords =
        new BadRecords<>(sink.badRecords(), context.metricGroup().getNumRecordsOutErrorsCounter());
    this.unshuffledTask = sink.plannedForOneSubtask().get() ? context.getTaskInfo() : null;
    this.mailbox = context.getMailboxExecutor();
    this.timers = context.getProcessingTimeService();

    while (lanes.size() < (limits.writeThrough() ? WRITE_THROUGH_LANES : LANES)) {
      lanes.add(new Lane(client, clock, metrics));
    }
  }

  @Override
  public void write(T element, Context context) throws IOException, InterruptedException {
    RowChange change;
    try {
      change = encoder.encode(element);
    } catch (BadRecordException problem) {
      badRecords.report(element, problem);
      return;
    }
    if (change == null) {
      return;
    }
    KeyBytes key = change.version().key();
    if (unshuffledTask != null) {
      KeyShuffle.checkArrival(key, unshuffledTask);
    }

    Lane lane = lanes.get(Math.floorMod(key.hashCode(), lanes.size()));
    if (limits.writeThrough()) {
      lane.filling().add(change);
      var unused = lane.send();
      lane.drain();
    } else {
      buffer(change, lane.filling());
    }
  }

  @Override
  public void flush(boolean endOfInput) throws IOException, InterruptedException {
    sendAll();
    for (Lane lane : lanes) {
      lane.drain();
    }
  }

  /** Drops what is buffered: Flink has flushed if the job ended well, and will replay if not. */
  @Override
  public void close() throws IOException {
    closed = true;
    client.close();
  }

  private void buffer(RowChange change, RowBatch batch) throws IOException, InterruptedException {
    bufferedRows -= batch.rows();
    bufferedBytes -= batch.weight();
    batch.add(change);
    bufferedRows += batch.rows();
    bufferedBytes += batch.weight();
    if (bufferedRows >= limits.rows() || bufferedBytes >= limits.bytes()) {
      sendAll();
    } else if (!timerSet && limits.intervalMillis() > 0) {
      timerSet = true;
      var unused =
          timers.registerTimer(
              timers.getCurrentProcessingTime() + limits.intervalMillis(), now -> onTimer());
    }
  }

  private void onTimer() throws IOException, InterruptedException {
    timerSet = false;
    if (!closed) {
      sendAll();
    }
  }

  private void sendAll() throws IOException, InterruptedException {
    for (Lane lane : lanes) {
      if (lane.filling().rows() > 0) {
        var unused = lane.send().whenComplete((stored, failure) -> settleSoon(lane));
      }
    }
    bufferedRows = 0;
    bufferedBytes = 0;
  }

  /** Makes a batch's outcome known even if no record follows it. Runs on HBase's thread. */
  private void settleSoon(Lane lane) {
    Mail.post(
        mailbox,
        () -> {
          if (!closed) {
            lane.settleIfDone();
          }
        },
        "Settle a batch");
  }
}
