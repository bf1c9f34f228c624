package dev.rowbind.benchmarks;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.SerializableFunction;

/**
 * Times a run in this JVM, from the opening of its first operator, so that planning and starting
 * Flink do not count.
 */
final class Stopwatch {
  private static final AtomicLong ROWS = new AtomicLong();
  private static final LongAdder SUM = new LongAdder();
  private static long start;
  private static long startCpu;
  private static long end;
  private static long endCpu;
  private static long firstPass;

  private Stopwatch() {}

  static synchronized void start() {
    if (start == 0) {
      start = System.nanoTime();
      startCpu = cpu();
    }
  }

  static void read(long checked, int tableRows) {
    SUM.add(checked);
    if (ROWS.incrementAndGet() == tableRows) {
      endFirstPass();
    }
  }

  /** The last call counts. */
  static synchronized void stop() {
    end = System.nanoTime();
    endCpu = cpu();
  }

  static synchronized Outcome reset() {
    Outcome outcome =
        new Outcome(
            end - start,
            endCpu - startCpu,
            firstPass - start,
            ROWS.getAndSet(0),
            SUM.sumThenReset());
    start = 0;
    return outcome;
  }

  static StreamExecutionEnvironment flink(Work work) {
    return StreamExecutionEnvironment.createLocalEnvironment(
        work.parallelism(),
        Configuration.fromMap(
            Map.of(
                "rest.bind-address",
                "localhost",
                "jobmanager.bind-host",
                "localhost",
                "taskmanager.bind-host",
                "localhost")));
  }

  /** Returns the numbers of a work's records. */
  static DataStream<Long> numbers(StreamExecutionEnvironment env, Work work) {
    return env.fromSequence(0, work.count() - 1).filter(new Probe<>(0, n -> -1L));
  }

  /** Counts what a stream has read, and sums its checked column. */
  static <T> void consume(DataStream<T> rows, Work work, SerializableFunction<T, Long> checked) {
    rows.filter(new Probe<>(work.rows(), checked));
  }

  private static synchronized void endFirstPass() {
    firstPass = System.nanoTime();
  }

  private static long cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  /** Passes on what has no checked value, and counts the rest. */
  private static final class Probe<T> extends RichFilterFunction<T> {
    private static final long serialVersionUID = 1L;

    private final int tableRows;
    private final SerializableFunction<T, Long> checked;

    Probe(int tableRows, SerializableFunction<T, Long> checked) {
      this.tableRows = tableRows;
      this.checked = checked;
    }

    @Override
    public void open(OpenContext context) {
      start();
    }

    @Override
    public boolean filter(T row) {
      long value = checked.apply(row);
      if (value >= 0) {
        read(value, tableRows);
      }
      return value < 0;
    }

    @Override
    public void close() {
      stop();
    }
  }
}
