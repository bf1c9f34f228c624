package dev.rowbind.sql;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.EncodedRow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.StateTtlConfig;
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
 * <p>After a join, a new row can arrive before the retraction of the old one. So each key's live
 * rows are kept, the table holds the latest of them, and the row is deleted only when none is left.
 *
 * <p>An update first retracts a key's only row. That delete is held back for a moment, and is
 * dropped if the new row follows: it would erase older versions and the cells that nulls are to
 * leave alone, and hide a row with the same timestamp. Where the planner keeps the order, this
 * holding back is all that is done.
 */
final class LiveRows extends KeyedProcessFunction<String, RowData, RowData> {
  private static final long serialVersionUID = 1L;
  private static final long HOLD_MILLIS = 100;
  private static final long NOT_HELD = 0;

  /** The key of all rows whose own cannot be stored. The sink deals with those. */
  private static final String NO_KEY = "";

  private final TypeInformation<RowData> type;
  private final Duration retention;

  /** Null where only deletes are held back, and no rows are kept. */
  private final @Nullable RowMatcher matcher;

  /** The live rows; or, with the time when it is due, the one delete that is held. */
  private transient @Nullable ValueState<Tuple2<Long, List<RowData>>> state;

  private transient @Nullable TypeSerializer<RowData> copier;

  LiveRows(TypeInformation<RowData> type, Duration retention, @Nullable RowMatcher matcher) {
    this.type = type;
    this.retention = retention;
    this.matcher = matcher;
  }

  SingleOutputStreamOperator<RowData> apply(DataStream<RowData> changes, RowDataMapper mapper) {
    return changes
        .keyBy(
            row ->
                EncodedRow.keyOf(mapper.layout(), out -> mapper.writeKeyOf(row, out))
                    .map(key -> new String(key.bytes(), StandardCharsets.ISO_8859_1))
                    .orElse(NO_KEY),
            Types.STRING)
        .process(this, type)
        .name(
            (matcher == null ? "Pair the updates of " : "Keep the live rows of ")
                + mapper.layout().table().orElseThrow());
  }

  @Override
  public void open(OpenContext context) {
    ValueStateDescriptor<Tuple2<Long, List<RowData>>> descriptor =
        new ValueStateDescriptor<>("live-rows", Types.TUPLE(Types.LONG, Types.LIST(type)));
    if (!retention.isZero()) {
      descriptor.enableTimeToLive(StateTtlConfig.newBuilder(retention).build());
    }
    state = getRuntimeContext().getState(descriptor);
    copier = getRuntimeContext().createSerializer(type);
    if (matcher != null) {
      matcher.open(getRuntimeContext().getUserCodeClassLoader());
    }
  }

  @Override
  public void processElement(RowData row, Context context, Collector<RowData> out)
      throws IOException {
    if (context.getCurrentKey().equals(NO_KEY)) {
      out.collect(row);
      return;
    }
    Tuple2<Long, List<RowData>> stored = requireNonNull(state).value();
    if (stored != null && stored.f0 != NOT_HELD) {
      endHold(stored.f0, context.timerService());
    }
    List<RowData> live = stored == null || stored.f0 != NOT_HELD ? new ArrayList<>() : stored.f1;
    if (matcher == null && row.getRowKind() != RowKind.UPDATE_BEFORE) {
      out.collect(row);
    } else if (!RowDataMapper.isDelete(row)) {
      live.add(requireNonNull(copier).copy(row));
      state.update(Tuple2.of(NOT_HELD, live));
      out.collect(row);
    } else {
      retract(row, live, context.timerService(), out);
    }
  }

  @Override
  public void onTimer(long time, OnTimerContext context, Collector<RowData> out)
      throws IOException {
    Tuple2<Long, List<RowData>> stored = requireNonNull(state).value();
    if (stored != null && stored.f0 != NOT_HELD) {
      endHold(stored.f0, context.timerService());
      out.collect(stored.f1.get(0));
    }
  }

  private void retract(RowData row, List<RowData> live, TimerService timers, Collector<RowData> out)
      throws IOException {
    // Where state expires, a retraction that matches nothing is that of a forgotten row.
    int match =
        live.isEmpty() || (live.size() == 1 && retention.isZero())
            ? 0
            : requireNonNull(matcher).find(row, live, /* exactly= */ !retention.isZero());
    if (match >= 0 && live.size() <= 1) {
      hold(row, timers, out);
    } else if (match >= 0) {
      live.remove(match);
      requireNonNull(state).update(Tuple2.of(NOT_HELD, live));
      if (match == live.size()) {
        out.collect(requireNonNull(copier).copy(live.get(match - 1)));
      }
    }
  }

  private void hold(RowData delete, TimerService timers, Collector<RowData> out)
      throws IOException {
    if (timers.currentWatermark() == Long.MAX_VALUE) {
      requireNonNull(state).clear();
      out.collect(delete);
      return;
    }
    long due = timers.currentProcessingTime() + HOLD_MILLIS;
    requireNonNull(state).update(Tuple2.of(due, List.of(requireNonNull(copier).copy(delete))));
    timers.registerProcessingTimeTimer(due);
    // The input's end fires this timer, and would drop the other.
    timers.registerEventTimeTimer(Long.MAX_VALUE);
  }

  private void endHold(long due, TimerService timers) {
    timers.deleteProcessingTimeTimer(due);
    timers.deleteEventTimeTimer(Long.MAX_VALUE);
    requireNonNull(state).clear();
  }
}
