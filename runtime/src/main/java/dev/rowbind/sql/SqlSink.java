package dev.rowbind.sql;

import dev.rowbind.sink.HBaseSinkBuilder;
import dev.rowbind.sink.Partitioning;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** A table as the planner writes it. It always upserts, and takes updates and deletes. */
final class SqlSink implements DynamicTableSink, SupportsWritingMetadata {
  private final SqlTable table;
  private final TableOptions options;
  private List<String> metadata = List.of();
  private DataType consumed;

  /** Null for a compiled plan, which does not say what its input is. */
  private @Nullable Boolean inputUpdates;

  SqlSink(SqlTable table) {
    this.table = table;
    this.options = table.options();
    this.consumed = table.schema().toPhysicalRowDataType();
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    // The planner also probes with this constant, which says nothing about the input.
    if (requested != ChangelogMode.all()) {
      inputUpdates = !requested.containsOnly(RowKind.INSERT);
    }
    if (requested.containsOnly(RowKind.INSERT)) {
      return requested;
    }
    // For a sink that takes retractions, Flink 2 does not reduce a dynamic table's rows to one for
    // each key.
    if (keepsLiveRows() || (options.get(Options.DYNAMIC) && hasPrimaryKey())) {
      return ChangelogMode.all();
    }
    if (!hasPrimaryKey() || metadata.contains(SqlTable.TIMESTAMP)) {
      // Unlike upsert(), this makes Flink 2 send whole rows as deletes.
      return ChangelogMode.newBuilder()
          .addContainedKind(RowKind.INSERT)
          .addContainedKind(RowKind.UPDATE_AFTER)
          .addContainedKind(RowKind.DELETE)
          .build();
    }
    return ChangelogMode.upsert();
  }

  @Override
  @SuppressWarnings("deprecation") // What replaces getTargetColumns is not in Flink 1.20.
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    TargetColumns targets = TargetColumns.of(table.schema(), context.getTargetColumns());
    List<SqlColumn> columns = targets.choose(table.columns());
    RowDataMapper mapper = RowDataMapper.of(table.layout(columns), columns, List.of());
    HBaseSinkBuilder<RowData> sink = builder(mapper, targets);
    if (context.isBounded()
        || Boolean.FALSE.equals(inputUpdates)
        || !(keepsLiveRows() || pairsUpdates())) {
      // Only from the first kind does the planner take the sink's lineage.
      return options.find(Options.SINK_PARALLELISM).isEmpty()
          ? SinkV2Provider.of(sink.build())
          : provider((ids, rows) -> rows.sinkTo(sink.build()));
    }
    if (inputUpdates == null && keepsLiveRows()) {
      throw new ValidationException(
          "A compiled plan does not tell the sink whether its input has updates. Declare the row key as the PRIMARY KEY, and compile the plan again.");
    }
    LiveRows liveRows =
        new LiveRows(
            new RowMatcher(context.createDataStructureConverter(consumed)),
            table.session().get(ExecutionConfigOptions.IDLE_STATE_RETENTION));
    UpsertStep step =
        new UpsertStep(
            mapper, context.createTypeInformation(consumed), keepsLiveRows() ? liveRows : null);
    return provider(
        (ids, rows) -> {
          SingleOutputStreamOperator<RowData> upserts = step.apply(rows);
          ids.generateUid("live-rows").ifPresent(upserts::uid);
          setParallelism(upserts.getTransformation(), rows);
          return upserts.sinkTo(sink.setPartitioning(Partitioning.ALREADY_BY_KEY).build());
        });
  }

  @Override
  public Map<String, DataType> listWritableMetadata() {
    return SqlTable.metadata();
  }

  @Override
  public void applyWritableMetadata(List<String> keys, DataType consumedType) {
    metadata = List.copyOf(keys);
    consumed = consumedType;
  }

  @Override
  public DynamicTableSink copy() {
    SqlSink copy = new SqlSink(table);
    copy.applyWritableMetadata(metadata, consumed);
    copy.inputUpdates = inputUpdates;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return table.toString();
  }

  /**
   * Without a primary key the planner neither retracts an old row key nor repairs the order after a
   * join.
   */
  private boolean keepsLiveRows() {
    return !hasPrimaryKey()
        && Stream.of(Options.IGNORE_NULLS, Options.IGNORE_DELETES, Options.DYNAMIC)
            .noneMatch(options::get)
        && table.session().get(ExecutionConfigOptions.TABLE_EXEC_SINK_UPSERT_MATERIALIZE)
            != ExecutionConfigOptions.UpsertMaterialize.NONE;
  }

  /**
   * After a filter the planner sends retractions unasked. In these cases, a delete and an upsert
   * are not an update.
   */
  private boolean pairsUpdates() {
    return !options.get(Options.IGNORE_DELETES)
        && (options.get(Options.IGNORE_NULLS)
            || metadata.contains(SqlTable.TIMESTAMP)
            || (options.get(Options.DYNAMIC) && hasPrimaryKey()));
  }

  private boolean hasPrimaryKey() {
    return table.schema().getPrimaryKey().isPresent();
  }

  private HBaseSinkBuilder<RowData> builder(RowDataMapper mapper, TargetColumns targets) {
    HBaseSinkBuilder<RowData> sink = SinkOptions.builder(table, mapper);
    position(SqlTable.TIMESTAMP, targets)
        .ifPresent(
            at ->
                sink.setTimestamp(
                    row -> row.isNullAt(at) ? null : row.getTimestamp(at, 3).toInstant()));
    position(SqlTable.TTL, targets)
        .ifPresent(
            at -> sink.setTtl(row -> row.isNullAt(at) ? null : Duration.ofMillis(row.getLong(at))));
    return sink;
  }

  /** Returns where a row has a piece of metadata, if the statement writes it. */
  private OptionalInt position(String key, TargetColumns targets) {
    return metadata.contains(key) && targets.hasMetadata(key)
        ? OptionalInt.of(DataType.getFieldCount(consumed) - metadata.size() + metadata.indexOf(key))
        : OptionalInt.empty();
  }

  /**
   * The planner is not told the parallelism: it would refuse it without a primary key, and shuffle
   * twice with one.
   */
  private DataStreamSinkProvider provider(
      BiFunction<ProviderContext, DataStream<RowData>, DataStreamSink<RowData>> attach) {
    return new DataStreamSinkProvider() {
      @Override
      public DataStreamSink<?> consumeDataStream(ProviderContext ids, DataStream<RowData> rows) {
        DataStreamSink<RowData> sink =
            attach.apply(ids, rows).name("Write " + options.get(Options.TABLE_NAME));
        ids.generateUid("sink").ifPresent(sink::uid);
        setParallelism(sink.getTransformation(), rows);
        return sink;
      }
    };
  }

  private void setParallelism(Transformation<?> step, DataStream<RowData> input) {
    Optional<Integer> given = options.find(Options.SINK_PARALLELISM);
    step.setParallelism(given.orElse(input.getParallelism()), given.isPresent());
  }
}
