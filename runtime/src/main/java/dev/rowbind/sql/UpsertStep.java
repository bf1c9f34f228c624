package dev.rowbind.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.EncodedRow;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.TimerService;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Turns a retract stream into upserts and deletes by row key.
 *
 * <p>An update first retracts a key's row. That delete is held back for a moment, and is dropped if
 * the new row follows: it would erase older versions and the cells that nulls are to leave alone,
 * and hide a row with the same timestamp.
 */
final class UpsertStep extends KeyedProcessFunction<String, RowData, RowData> {
  private static final long serialVersionUID = 1L;
  private static final long HOLD_MILLIS = 100;

  /** The key of all rows whose own cannot be stored. The sink deals with those. */
  private static final String NO_KEY = "";

  private final RowDataMapper mapper;
  private final TypeInformation<RowData> type;

  /** Null where the planner keeps the order. */
  private final @Nullable LiveRows liveRows;

  /** When the delete is due, and its row. It has no TTL, since no replay would bring it back. */
  private transient @Nullable ValueState<Tuple2<Long, RowData>> held;

  private transient @Nullable TypeSerializer<RowData> copier;

  UpsertStep(RowDataMapper mapper, TypeInformation<RowData> type, @Nullable LiveRows liveRows) {
    this.mapper = mapper;
    this.type = type;
    this.liveRows = liveRows;
  }

  SingleOutputStreamOperator<RowData> apply(DataStream<RowData> changes) {
    return changes
        .keyBy(this::keyOf, Types.STRING)
        .process(this, type)
        .name(
            (liveRows == null ? "Pair the updates of " : "Keep the live rows of ")
                + mapper.layout().table().orElseThrow());
  }

  @Override
  public void open(OpenContext context) {
    held =
        getRuntimeContext()
            .getState(new ValueStateDescriptor<>("held-delete", Types.TUPLE(Types.LONG, type)));
    copier = getRuntimeContext().createSerializer(type);
    if (liveRows != null) {
      liveRows.open(getRuntimeContext(), type);
    }
  }

  @Override
  public void processElement(RowData row, Context context, Collector<RowData> out)
      throws IOException {
    if (context.getCurrentKey().equals(NO_KEY)) {
      out.collect(row);
      return;
    }
    RowData change = liveRows == null ? row : liveRows.apply(row);
    if (change == null) {
      return;
    }
    RowData delete = release(context.timerService());
    // A dynamic table's delete names its columns, so only the other half of its update replaces it.
    if (delete != null
        && mapper.layout().namesEntries()
        && change.getRowKind() != RowKind.UPDATE_AFTER) {
      out.collect(delete);
    }
    boolean rowMayFollow =
        change.getRowKind() == RowKind.UPDATE_BEFORE
            || (liveRows != null && change.getRowKind() == RowKind.DELETE);
    if (rowMayFollow && context.timerService().currentWatermark() < Long.MAX_VALUE) {
      hold(change, context.timerService());
    } else {
      out.collect(change);
    }
  }

  @Override
  public void onTimer(long time, OnTimerContext context, Collector<RowData> out)
      throws IOException {
    RowData delete = release(context.timerService());
    if (delete != null) {
      out.collect(delete);
    }
  }

  private String keyOf(RowData row) {
    return EncodedRow.keyOf(mapper.layout(), out -> mapper.writeKeyOf(row, out))
        .map(key -> new String(key.bytes(), ISO_8859_1))
        .orElse(NO_KEY);
  }

  private void hold(RowData delete, TimerService timers) throws IOException {
    long due = timers.currentProcessingTime() + HOLD_MILLIS;
    requireNonNull(held).update(Tuple2.of(due, requireNonNull(copier).copy(delete)));
    timers.registerProcessingTimeTimer(due);
    // The input's end fires this timer, and would drop the other.
    timers.registerEventTimeTimer(Long.MAX_VALUE);
  }

  /** Ends the hold on the current key's delete, and returns it if there is one. */
  private @Nullable RowData release(TimerService timers) throws IOException {
    Tuple2<Long, RowData> delete = requireNonNull(held).value();
    if (delete == null) {
      return null;
    }
    timers.deleteProcessingTimeTimer(delete.f0);
    timers.deleteEventTimeTimer(Long.MAX_VALUE);
    held.clear();
    return delete.f1;
  }
}
