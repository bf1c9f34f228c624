package dev.rowbind.it.faults;

import dev.rowbind.it.support.Shared;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;

/**
 * Notes the numbers that pass, in a checkpointed list, which at the end shows any that came twice
 * or not at all.
 */
final class ExactlyOnce implements FilterFunction<Integer>, CheckpointedFunction {
  private static final long serialVersionUID = 1L;

  private final Shared<AtomicReference<List<Integer>>> latest =
      new Shared<>(new AtomicReference<>(List.of()));
  private transient ListState<Integer> state;
  private transient List<Integer> seen;

  /** Returns what the last attempt has seen, with what it restored. */
  List<Integer> seen() {
    return latest.get().get();
  }

  @Override
  public void initializeState(FunctionInitializationContext context) throws Exception {
    state =
        context.getOperatorStateStore().getListState(new ListStateDescriptor<>("seen", Types.INT));
    seen = new ArrayList<>();
    state.get().forEach(seen::add);
    latest.get().set(seen);
  }

  @Override
  public boolean filter(Integer number) {
    return !seen.add(number);
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) throws Exception {
    state.update(seen);
  }
}
