package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.it.support.OnHBase;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("counts the JVM's threads")
class LeakTest extends OnHBase {
  private static final Pattern CLIENT_THREAD =
      Pattern.compile("RPCClient|ReadOnlyZKClient|SendThread|EventThread");

  @Test
  void jobsLeaveNoThreadsOrConnectionsBehindHoweverTheyEnd() throws Exception {
    table.create("f", "g");
    runJob("first");
    Set<Thread> before = clientThreads();

    for (int i = 0; i < 3; i++) {
      runJob("k");
      assertThatThrownBy(() -> runJob("")).hasStackTraceContaining("the row key is empty");
      assertThatThrownBy(ItemHBaseLookup.builder(hbase).setTable("missing").build()::open)
          .hasMessageContaining("does not exist");
    }

    // Each socket belongs to one of these threads, and closes before it ends.
    eventually().untilAsserted(() -> assertThat(clientThreads()).isSubsetOf(before));
  }

  private void runJob(String key) throws Exception {
    StreamExecutionEnvironment env = flink.environment(2);
    from(ItemHBaseLookup.builder(hbase))
        .build()
        .leftJoin(env.fromSequence(1, 10), n -> key, (n, item) -> Item.of(key, 1), Item.class)
        .sinkTo(into(ItemHBaseSink.builder(hbase)).build());
    env.execute();
  }

  private static Set<Thread> clientThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> CLIENT_THREAD.matcher(thread.getName()).find())
        .collect(Collectors.toSet());
  }
}
