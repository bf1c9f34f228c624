package dev.rowbind.sql;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.EncodedRow;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Turns a retract stream into upserts and deletes by row key, for a table with no primary key.
 *
 * <p>After a join, a new row can arrive before the retraction of the old one. So each key's live
 * rows are kept, the table holds the latest of them, and the row is deleted only when none is left.
 *
 * <p>An update first retracts a key's only row. That delete is held back for a moment, and is
 * dropped if the new row follows: it would erase the row's older versions, and hide a row with the
 * same timestamp.
 */
@SuppressWarnings("serial") // The fields that are not serializable are set in open.
final class LiveRows extends AbstractStreamOperator<RowData>
    implements OneInputStreamOperator<RowData, RowData>, BoundedOneInput {
  private static final long serialVersionUID = 1L;
  private static final long HOLD_MILLIS = 100;
  private static final int MAX_HELD = 10_000;

  /** The key of all rows whose own cannot be stored. The sink deals with those. */
  private static final String NO_KEY = "";

  private final RowDataMapper mapper;
  private final TypeInformation<RowData> type;
  private final DynamicTableSink.DataStructureConverter converter;
  private final Duration retention;
  private final Map<Object, RowData> heldDeletes = new LinkedHashMap<>();
  private transient @Nullable ValueState<List<RowData>> state;
  private transient @Nullable TypeSerializer<RowData> copier;
  private boolean timerSet;

  LiveRows(
      RowDataMapper mapper,
      TypeInformation<RowData> type,
      DynamicTableSink.DataStructureConverter converter,
      Duration retention) {
    this.mapper = mapper;
    this.type = type;
    this.converter = converter;
    this.retention = retention;
  }

  SingleOutputStreamOperator<RowData> apply(DataStream<RowData> changes) {
    RowDataMapper keys = mapper;
    return changes
        .keyBy(
            row ->
                EncodedRow.keyOf(keys.layout(), out -> keys.writeKeyOf(row, out))
                    .map(key -> new String(key.bytes(), StandardCharsets.ISO_8859_1))
                    .orElse(NO_KEY),
            Types.STRING)
        .transform("Keep the live rows of " + mapper.layout().table().orElseThrow(), type, this);
  }

  @Override
  public void open() throws Exception {
    super.open();
    ValueStateDescriptor<List<RowData>> descriptor =
        new ValueStateDescriptor<>("live-rows", Types.LIST(type));
    if (!retention.isZero()) {
      descriptor.enableTimeToLive(StateTtlConfig.newBuilder(retention).build());
    }
    state = getRuntimeContext().getState(descriptor);
    copier = getRuntimeContext().createSerializer(type);
    converter.open(RuntimeConverter.Context.create(getUserCodeClassloader()));
  }

  @Override
  public void processElement(StreamRecord<RowData> element) throws Exception {
    if (getCurrentKey().equals(NO_KEY)) {
      output.collect(element);
      return;
    }
    RowData row = requireNonNull(copier).copy(element.getValue());
    List<RowData> live =
        Objects.requireNonNullElseGet(requireNonNull(state).value(), ArrayList::new);
    if (RowDataMapper.isDelete(row)) {
      retract(row, live);
    } else {
      heldDeletes.remove(getCurrentKey());
      live.add(row);
      output.collect(element);
    }
    if (live.isEmpty()) {
      state.clear();
    } else {
      state.update(live);
    }
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    releaseDeletes();
  }

  @Override
  public void endInput() {
    releaseDeletes();
  }

  private void retract(RowData row, List<RowData> live) {
    if (live.size() > 1) {
      int match = closest(row, live);
      live.remove(match);
      if (match == live.size()) {
        output.collect(new StreamRecord<>(live.get(match - 1)));
      }
      return;
    }
    live.clear();
    heldDeletes.put(getCurrentKey(), row);
    if (heldDeletes.size() > MAX_HELD) {
      Object oldest = heldDeletes.keySet().iterator().next();
      output.collect(new StreamRecord<>(heldDeletes.remove(oldest)));
    }
    if (!timerSet) {
      timerSet = true;
      var unused =
          getProcessingTimeService()
              .registerTimer(
                  getProcessingTimeService().getCurrentProcessingTime() + HOLD_MILLIS,
                  now -> {
                    timerSet = false;
                    releaseDeletes();
                  });
    }
  }

  private void releaseDeletes() {
    heldDeletes.values().forEach(delete -> output.collect(new StreamRecord<>(delete)));
    heldDeletes.clear();
  }

  /**
   * Returns the oldest of the rows that differ least, since a column such as NOW() differs in a
   * retraction.
   */
  private int closest(RowData retraction, List<RowData> live) {
    List<@Nullable Object> wanted = values(retraction);
    int best = 0;
    long fewest = Long.MAX_VALUE;
    for (int index = 0; index < live.size() && fewest > 0; index++) {
      List<@Nullable Object> found = values(live.get(index));
      long differences =
          wanted.size() != found.size()
              ? Integer.MAX_VALUE
              : IntStream.range(0, wanted.size())
                  .filter(i -> !Objects.deepEquals(wanted.get(i), found.get(i)))
                  .count();
      if (differences < fewest) {
        best = index;
        fewest = differences;
      }
    }
    return best;
  }

  /**
   * Returns a row's values, its families' too, as plain objects: Flink's own are equal only within
   * one class.
   */
  private List<@Nullable Object> values(RowData row) {
    List<@Nullable Object> values = new ArrayList<>();
    flatten(converter.toExternal(row), values);
    return values;
  }

  private static void flatten(@Nullable Object value, List<@Nullable Object> values) {
    if (value instanceof Row row) {
      IntStream.range(0, row.getArity()).forEach(field -> flatten(row.getField(field), values));
    } else {
      values.add(value);
    }
  }
}
