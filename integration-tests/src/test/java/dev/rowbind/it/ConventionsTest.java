package dev.rowbind.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.it.support.OnHBase;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.lineage.LineageVertexProvider;
import org.junit.jupiter.api.Test;

class ConventionsTest extends OnHBase {
  @Test
  void operatorsTakeUidsAndLineageNamesTheTablesAndNoSecret() {
    HBaseEndpoint secret = hbase.withProperty("hbase.client.password", "s3cr3t");
    StreamExecutionEnvironment env =
        flink.set("pipeline.auto-generate-uids", "false").environment(2);
    Source<Item, ?, ?> source = ItemHBaseSource.builder(secret).setTable("in").build();
    Sink<Item> sink = ItemHBaseSink.builder(secret).setTable("ns:out").build();
    ItemHBaseLookup.builder(secret)
        .setTable("side")
        .build()
        .innerJoin(
            env.fromSource(source, WatermarkStrategy.noWatermarks(), "items").uid("read"),
            Item::id,
            (item, row) -> row,
            Item.class)
        .uid("join")
        .sinkTo(sink)
        .name("Store items")
        .uid("write");

    StreamGraph plan = env.getStreamGraph();

    assertThat(plan.getStreamNodes())
        .map(node -> node.getTransformationUID() + " " + node.getOperatorName())
        .containsExactlyInAnyOrder(
            "read Source: items", "join Look up side", "write Store items: Writer");
    assertThat(
            Stream.of(source, sink)
                .flatMap(
                    end -> ((LineageVertexProvider) end).getLineageVertex().datasets().stream())
                .map(data -> data.namespace() + " " + data.name() + " " + data.facets()))
        .containsExactly(
            "hbase://" + server.quorum() + " in {}", "hbase://" + server.quorum() + " ns:out {}");
    assertThat(
            List.of(
                plan.getStreamingPlanAsJSON(),
                source.toString(),
                sink.toString(),
                secret.toString()))
        .noneMatch(text -> text.contains("s3cr3t"));
  }

  @Test
  void aFunctionThatCannotTravelIsNamedWhereItIsGiven() {
    assertThatThrownBy(
            () -> ItemHBaseSink.builder(hbase).setDeleteWhen(item -> table.name().isEmpty()))
        .hasMessageStartingWith("The test for deletes cannot be serialized");
    assertThatThrownBy(
            () ->
                from(ItemHBaseLookup.builder(hbase))
                    .build()
                    .innerJoin(
                        flink.environment(1).fromData("k"),
                        key -> key,
                        (key, item) -> table.name(),
                        String.class))
        .hasMessageStartingWith("The join's result function cannot be serialized");
  }
}
