package dev.rowbind.sample;

import dev.rowbind.client.HBaseEndpoint;
import dev.rowbind.lookup.CachePolicy;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The part to copy: one job that stores customers, and one that keeps the orders up to date. */
final class OrderPipeline {
  private OrderPipeline() {}

  static void storeCustomers(DataStream<Customer> customers, HBaseEndpoint hbase) {
    customers.sinkTo(CustomerHBaseSink.builder(hbase).setCreateTableIfMissing(true).build());
  }

  @SuppressWarnings("NullAway") // It infers no nullness for a method reference.
  static void storeOrders(DataStream<OrderEvent> events, HBaseEndpoint hbase) {
    DataStream<Order> orders =
        CustomerHBaseLookup.builder(hbase)
            .setCache(CachePolicy.lru(100_000, Duration.ofMinutes(5)))
            .build()
            .leftJoin(events, OrderEvent::customerId, Order::of, Order.class);

    orders.sinkTo(
        OrderHBaseSink.builder(hbase)
            .setCreateTableIfMissing(true)
            .setDeleteWhen(order -> order.status() == Status.CANCELLED)
            .build());

    events
        .map(Activity::of, ActivityHBaseMapper.typeInfo())
        .setParallelism(events.getParallelism())
        .sinkTo(ActivityHBaseSink.builder(hbase).setCreateTableIfMissing(true).build());
  }
}
