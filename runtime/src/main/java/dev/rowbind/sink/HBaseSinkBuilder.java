package dev.rowbind.sink;

import static java.util.Objects.requireNonNull;
import static org.apache.flink.util.Preconditions.checkArgument;
import static org.apache.flink.util.Preconditions.checkState;

import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.client.TableAccess;
import dev.rowbind.schema.BadRecordPolicy;
import dev.rowbind.schema.RowMapper;
import dev.rowbind.schema.TableLayout;
import dev.rowbind.schema.UserFunctions;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.hadoop.hbase.HConstants;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a sink. Get one from the generated class, as in {@code OrderHBaseSink.builder(hbase)}.
 *
 * <p>The sink keeps the table equal to the stream applied key by key, in the order of arrival. A
 * checkpoint, or the end of the job, means that every record before it is stored.
 *
 * @param <T> the elements of the stream
 */
public final class HBaseSinkBuilder<T> {
  private TableAccess table;
  private final ElementMapper<T> elements;
  private SerializableFunction<? super T, Boolean> isDelete = element -> false;
  private @Nullable SerializableFunction<? super T, @Nullable Instant> timestamp;
  private SerializableFunction<? super T, @Nullable Duration> ttl = element -> null;
  private boolean hasDeletes;
  private boolean trustsOrder;
  private boolean ignoreNulls;
  private boolean ignoreDeletes;
  private int bufferRows = 12_000;
  private long bufferBytes = 8 << 20;
  private Duration flushInterval = Duration.ofSeconds(1);
  private WallClock wallClock = System::currentTimeMillis;
  private Duration clockAllowance = Duration.ofMillis(500);
  private Partitioning partitioning = Partitioning.AUTOMATIC;
  private BadRecordPolicy<? super T> badRecords = BadRecordPolicy.fail();

  private HBaseSinkBuilder(HBaseEndpoint endpoint, TableLayout layout, ElementMapper<T> elements) {
    this.table = TableAccess.of(endpoint, layout);
    this.elements = elements;
  }

  /** Starts a sink for a stream of records. Generated code calls this. */
  public static <T> HBaseSinkBuilder<T> forRecords(HBaseEndpoint endpoint, RowMapper<T, ?> mapper) {
    HBaseSinkBuilder<T> builder =
        new HBaseSinkBuilder<>(endpoint, mapper.layout(), new ElementMapper.Records<>(mapper));
    if (mapper.layout().timestampName().isPresent()) {
      builder.setTimestamp(mapper::timestampOf);
    }
    return builder.setTtl(mapper::ttlOf);
  }

  /** Starts a sink for a stream of change envelopes. Generated code calls this. */
  public static <E, T, K> HBaseSinkBuilder<E> forChanges(
      HBaseEndpoint endpoint,
      RowMapper<T, K> mapper,
      SerializableFunction<E, Boolean> isDelete,
      SerializableFunction<E, T> upserted,
      SerializableFunction<E, K> deletedKey) {
    ElementMapper<E> envelopes =
        new ElementMapper.Envelopes<>(
            mapper,
            UserFunctions.checked(upserted, "The function for upserts"),
            UserFunctions.checked(deletedKey, "The function for deleted keys"));
    return new HBaseSinkBuilder<>(endpoint, mapper.layout(), envelopes)
        .setDeleteWhen(isDelete)
        .setTtl(change -> mapper.ttlOf(upserted.apply(change)));
  }

  /** Writes to this {@code table} or {@code namespace:table}, whatever the class names. */
  public HBaseSinkBuilder<T> setTable(String name) {
    table = table.withTable(name);
    return this;
  }

  /**
   * Creates the namespace and the table if they are missing. A table that exists is not changed.
   */
  public HBaseSinkBuilder<T> setCreateTableIfMissing(boolean create) {
    table = table.withCreateIfMissing(create);
    return this;
  }

  /**
   * Deletes the row of each element that passes the test. A delete needs only the key, and removes
   * all versions of the declared columns and nothing else.
   */
  public HBaseSinkBuilder<T> setDeleteWhen(SerializableFunction<? super T, Boolean> test) {
    isDelete = UserFunctions.checked(test, "The test for deletes");
    hasDeletes = true;
    return this;
  }

  /** Drops deletes. */
  public HBaseSinkBuilder<T> setIgnoreDeletes(boolean ignore) {
    ignoreDeletes = ignore;
    return this;
  }

  /** Lets a null leave the stored cell alone. A record of nulls then writes nothing. */
  public HBaseSinkBuilder<T> setIgnoreNulls(boolean ignore) {
    ignoreNulls = ignore;
    return this;
  }

  /**
   * Gives each element's cells, or its delete, a timestamp of its own, to the millisecond. The
   * highest timestamp then wins, whatever the order of arrival. One that is null or not after
   * 1970-01-01T00:00Z is a bad record.
   */
  public HBaseSinkBuilder<T> setTimestamp(
      SerializableFunction<? super T, @Nullable Instant> extractor) {
    timestamp = UserFunctions.checked(extractor, "The function of setTimestamp");
    return this;
  }

  /** Lets all cells expire this long after their timestamp, or sooner if the family says so. */
  public HBaseSinkBuilder<T> setTtl(Duration life) {
    checkArgument(
        life.compareTo(Duration.ofMillis(1)) >= 0,
        "The TTL must be at least 1 ms, but is %s",
        life);
    return setTtl(element -> life);
  }

  /** Gives each element's cells a TTL of their own; null means none. */
  public HBaseSinkBuilder<T> setTtl(SerializableFunction<? super T, @Nullable Duration> extractor) {
    ttl = UserFunctions.checked(extractor, "The function of setTtl");
    return this;
  }

  /**
   * Writes once a subtask has buffered this many rows; 12,000 by default. At 1, each record is
   * stored before the next is taken. 0 turns this limit off.
   */
  public HBaseSinkBuilder<T> setBufferRows(int rows) {
    checkArgument(rows >= 0, "The buffer's rows must be 0 or more, but are %s", rows);
    bufferRows = rows;
    return this;
  }

  /**
   * Writes once a subtask has buffered this many bytes; 8 MiB by default. 0 turns this limit off,
   * but for a ceiling of 16 MiB that keeps memory bounded.
   */
  public HBaseSinkBuilder<T> setBufferBytes(long bytes) {
    checkArgument(bytes >= 0, "The buffer's bytes must be 0 or more, but are %s", bytes);
    bufferBytes = bytes;
    return this;
  }

  /**
   * Writes once a record has waited this long; 1 second by default. Zero turns this limit off. With
   * all three limits off, each record is stored before the next is taken.
   */
  public HBaseSinkBuilder<T> setFlushInterval(Duration interval) {
    checkArgument(
        !interval.isNegative(), "The flush interval must be 0 or more, but is %s", interval);
    flushInterval = interval;
    return this;
  }

  /**
   * Retries a write this often after passing faults, with growing pauses, before the job fails. The
   * default is HBase's {@code hbase.client.retries.number}: 15, which takes about two minutes.
   */
  public HBaseSinkBuilder<T> setMaxRetries(int retries) {
    checkArgument(retries >= 0, "The retries must be 0 or more, but are %s", retries);
    table = table.withProperty(HConstants.HBASE_CLIENT_RETRIES_NUMBER, Integer.toString(retries));
    return this;
  }

  /**
   * Says how far the TaskManagers' clocks may differ or step back; 500 ms by default. A subtask
   * waits this long after its start before its first write.
   */
  public HBaseSinkBuilder<T> setClockAllowance(Duration allowance) {
    checkArgument(
        !allowance.isNegative(), "The clock allowance must be 0 or more, but is %s", allowance);
    clockAllowance = allowance;
    return this;
  }

  /** Says how the records of one key come to one subtask; by default the sink sees to it. */
  public HBaseSinkBuilder<T> setPartitioning(Partitioning partitioning) {
    this.partitioning = requireNonNull(partitioning);
    return this;
  }

  /** Says what becomes of an element that cannot be stored; by default it fails the job. */
  public HBaseSinkBuilder<T> setBadRecordPolicy(BadRecordPolicy<? super T> policy) {
    badRecords = UserFunctions.checked(policy, "The policy for bad records");
    return this;
  }

  /** Leaves the order of the input to SQL's planner. */
  @Internal
  public HBaseSinkBuilder<T> trustOrder() {
    trustsOrder = true;
    return this;
  }

  /** Returns the sink, for {@code DataStream.sinkTo}. */
  public Sink<T> build() {
    var unused = table.table();
    checkState(
        timestamp != null || table.layout().timestampName().isEmpty(),
        "The class has a @CellTimestamp, but a delete has no record to take it from. Call setTimestamp with the time of each change.");
    return new HBaseSink<>(
        table,
        new ChangeRules<>(elements, isDelete, timestamp, ttl, ignoreNulls, ignoreDeletes),
        BufferLimits.of(bufferRows, bufferBytes, flushInterval),
        wallClock,
        clockAllowance,
        partitioning,
        orderCheck(),
        badRecords,
        new AtomicBoolean());
  }

  HBaseSinkBuilder<T> setWallClock(WallClock clock) {
    wallClock = clock;
    return this;
  }

  private OrderCheck orderCheck() {
    if (trustsOrder || timestamp != null || partitioning == Partitioning.ALREADY_BY_KEY) {
      return OrderCheck.NONE;
    }
    return hasDeletes ? OrderCheck.REFUSE : OrderCheck.WARN;
  }
}
