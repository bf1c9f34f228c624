package dev.rowbind.sample;

/** How far an order has come. It is stored by name. */
public enum Status {
  PLACED,
  SHIPPED,
  CANCELLED
}
