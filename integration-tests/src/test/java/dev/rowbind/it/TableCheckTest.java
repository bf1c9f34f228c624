package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.it.support.Feed;
import dev.rowbind.it.support.OnHBase;
import dev.rowbind.it.support.PlainTable;
import dev.rowbind.lookup.CachePolicy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptor;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What happens before the first record. */
class TableCheckTest extends OnHBase {

  @Test
  void aMisspeltTableFailsAJobThatHasNoRecords() {
    StreamExecutionEnvironment env = flink.environment(1);
    new Feed<Item>()
        .into(env, ItemHBaseMapper.typeInfo())
        .sinkTo(into(ItemHBaseSink.builder(hbase)).build());

    assertThatThrownBy(env::execute)
        .hasStackTraceContaining(
            "Cannot use table '"
                + table.name()
                + "' of HBase at "
                + server.quorum()
                + ": it does not exist. Check the name");
  }

  @Test
  void aMissingFamilyIsNamedAndNotAdded() throws IOException {
    table.create("f");

    assertThatThrownBy(
            () ->
                write(
                    into(ItemHBaseSink.builder(hbase)).setCreateTableIfMissing(true),
                    Item.class,
                    List.of(Item.of("k", 1))))
        .hasStackTraceContaining(
            "it has no family 'g'. Correct the name, or add the family in HBase's shell with: alter '"
                + table.name()
                + "', 'g'");
    assertThatThrownBy(from(ItemHBaseLookup.builder(hbase)).build()::open)
        .hasMessageContaining("it has no family 'g'");
    assertThat(table.rows()).isEmpty();
  }

  @Test
  void aDisabledTableIsNamed() throws IOException {
    table.create("f", "g");
    table.admin(admin -> admin.disableTable(table.tableName()));

    assertThatThrownBy(from(ItemHBaseLookup.builder(hbase)).build()::open)
        .hasMessageContaining("it is disabled. Enable it.");
  }

  @Test
  @Timeout(30)
  void aZooKeeperThatDoesNotAnswerIsNamedWithinThirtySeconds() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String quorum = "localhost:" + silent.getLocalPort();

      assertThatThrownBy(
              from(ItemHBaseLookup.builder(HBaseEndpoint.zookeeper(quorum))).build()::open)
          .hasMessageContaining("Cannot reach HBase at " + quorum)
          .hasMessageContaining("Check the quorum's hosts and ports");
    }
  }

  @Test
  void aWrongZnodeIsNamed() {
    assertThatThrownBy(
            from(ItemHBaseLookup.builder(hbase.withZnodeParent("/elsewhere"))).build()::open)
        .hasMessageContaining("(/elsewhere)")
        .hasMessageContaining("the znode parent");
  }

  @Test
  void regionsThatAreNotOnlineAreNamed() throws IOException {
    table.create("f", "g");
    table.closeRegions();

    assertThatThrownBy(
            from(ItemHBaseLookup.builder(hbase.withConnectTimeout(Duration.ofSeconds(4)))).build()
                ::open)
        .hasMessageContaining("Check that the table's regions are online");
  }

  @Test
  void parallelSubtasksCreateTheNamespaceAndAFastTable() throws Exception {
    table = new PlainTable(server, "fresh:items");
    StreamExecutionEnvironment env = flink.environment(4);
    env.fromSequence(1, 100)
        .map(n -> Item.of("k" + n, 1), ItemHBaseMapper.typeInfo())
        .sinkTo(into(ItemHBaseSink.builder(hbase)).setCreateTableIfMissing(true).build());
    env.execute();

    assertThat(table.rows()).hasSize(100);
    table.admin(
        admin ->
            assertThat(admin.getDescriptor(table.tableName()).getColumnFamilies())
                .hasSize(2)
                .extracting(ColumnFamilyDescriptor::getDataBlockEncoding)
                .containsOnly(DataBlockEncoding.ROW_INDEX_V1));
  }

  @Test
  void buildersRefuseBadSettingsAtOnce() {
    assertThatThrownBy(ItemHBaseSink.builder(hbase)::build)
        .hasMessageContaining("Call setTable, or annotate the class with @HBaseTable");
    assertThatThrownBy(() -> ItemHBaseSink.builder(hbase).setTable("my table"))
        .hasMessageContaining("'my table' is not a table name");
    assertThatThrownBy(() -> ItemHBaseSink.builder(hbase).setBufferRows(-1))
        .hasMessageContaining("0 or more");
    assertThatThrownBy(() -> ItemHBaseSink.builder(hbase).setTtl(Duration.ZERO))
        .hasMessageContaining("at least 1 ms");
    assertThatThrownBy(() -> ItemHBaseLookup.builder(hbase).setCapacity(0))
        .hasMessageContaining("at least 1");
    assertThatThrownBy(() -> CachePolicy.lru(0)).hasMessageContaining("CachePolicy.none()");
  }
}
