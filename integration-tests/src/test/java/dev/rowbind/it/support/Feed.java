package dev.rowbind.it.support;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A source at parallelism 1 that emits what a test gives it, when the test does. */
public final class Feed<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Shared<List<T>> elements = Shared.list();
  private final Shared<AtomicInteger> taken = new Shared<>(new AtomicInteger());
  private final Shared<AtomicBoolean> ended = new Shared<>(new AtomicBoolean());
  private final Shared<AtomicBoolean> running = new Shared<>(new AtomicBoolean());

  /**
   * Returns a bounded stream, for a job that may fail. The reader of {@code fromData} asks for
   * another split after its last element, and if the answer finds the task failed, Flink reports
   * that loss as the cause.
   */
  public static <T> DataStream<T> all(
      StreamExecutionEnvironment env, List<T> elements, TypeInformation<T> type) {
    Feed<T> feed = new Feed<>();
    feed.offer(elements);
    feed.end();
    return feed.into(env, type);
  }

  public DataStream<T> into(StreamExecutionEnvironment env, TypeInformation<T> type) {
    return env.fromSource(new Positions(), WatermarkStrategy.noWatermarks(), "feed")
        .setParallelism(1)
        .map(position -> elements.get().get(position.intValue()), type)
        .setParallelism(1);
  }

  public void offer(List<T> more) {
    elements.get().addAll(more);
  }

  /**
   * Returns once the operators that are chained to the source have opened and taken the elements.
   */
  public void send(List<T> more) {
    offer(more);
    OnHBase.eventually().until(() -> running.get().get() && taken() == elements.get().size());
  }

  public int taken() {
    return taken.get().get();
  }

  public void end() {
    ended.get().set(true);
  }

  /** Borrows an enumerator, and ignores its splits. */
  private final class Positions extends NumberSequenceSource {
    private static final long serialVersionUID = 1L;

    private final boolean isBounded = ended.get().get();

    Positions() {
      super(0, 0);
    }

    @Override
    public Boundedness getBoundedness() {
      return isBounded ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
      if (isBounded) {
        // Several jobs may read one view.
        taken.get().set(0);
      }
      return new SourceReader<>() {
        @Override
        public InputStatus pollNext(ReaderOutput<Long> output) {
          running.get().set(true);
          boolean last = ended.get().get();
          if (taken() == elements.get().size()) {
            return last ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
          }
          output.collect((long) taken());
          taken.get().incrementAndGet();
          return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
          return new CompletableFuture<Void>().completeOnTimeout(null, 5, TimeUnit.MILLISECONDS);
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpointId) {
          return List.of();
        }

        @Override
        public void start() {}

        @Override
        public void addSplits(List<NumberSequenceSplit> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
      };
    }
  }
}
