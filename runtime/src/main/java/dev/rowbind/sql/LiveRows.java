package dev.rowbind.sql;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each key's rows that have not been retracted. After a join, a new row can arrive before the
 * retraction of the old one. So the table holds the latest live row, and a key is deleted only when
 * none is left.
 */
final class LiveRows implements Serializable {
  private static final long serialVersionUID = 1L;

  private final RowMatcher matcher;
  private final Duration retention;
  private transient @Nullable ValueState<List<RowData>> state;
  private transient @Nullable TypeSerializer<RowData> copier;

  LiveRows(RowMatcher matcher, Duration retention) {
    this.matcher = matcher;
    this.retention = retention;
  }

  void open(RuntimeContext context, TypeInformation<RowData> type) {
    ValueStateDescriptor<List<RowData>> descriptor =
        new ValueStateDescriptor<>("live-rows", Types.LIST(type));
    if (!retention.isZero()) {
      descriptor.enableTimeToLive(StateTtlConfig.newBuilder(retention).build());
    }
    state = context.getState(descriptor);
    copier = context.createSerializer(type);
    matcher.open(context.getUserCodeClassLoader());
  }

  /**
   * Returns the upsert or the delete that a change of the current key comes to, or null for none.
   */
  @Nullable RowData apply(RowData row) throws IOException {
    List<RowData> live =
        Objects.requireNonNullElseGet(requireNonNull(state).value(), ArrayList::new);
    if (!RowDataMapper.isDelete(row)) {
      live.add(requireNonNull(copier).copy(row));
      state.update(live);
      return row;
    }
    // Where state expires, a retraction that matches nothing is that of a forgotten row.
    boolean expires = !retention.isZero();
    int match =
        live.isEmpty() || (live.size() == 1 && !expires)
            ? 0
            : matcher.find(row, live, /* exactly= */ expires);
    if (match < 0) {
      return null;
    }
    if (live.size() <= 1) {
      state.clear();
      return row;
    }
    live.remove(match);
    state.update(live);
    return match == live.size() ? requireNonNull(copier).copy(live.get(match - 1)) : null;
  }
}
