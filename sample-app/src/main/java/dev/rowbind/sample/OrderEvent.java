package dev.rowbind.sample;

import java.math.BigDecimal;
import java.time.Instant;

/** The state of an order after something happened to it. Flink handles this record by itself. */
public record OrderEvent(
    String orderId, String customerId, Status status, BigDecimal total, Instant at) {}
