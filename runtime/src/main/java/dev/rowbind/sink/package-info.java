/**
 * Writes a stream to HBase, buffered and in each key's order. May import Flink's DataStream API,
 * {@code dev.rowbind.client} and {@code dev.rowbind.schema}.
 */
@NullMarked
package dev.rowbind.sink;

import org.jspecify.annotations.NullMarked;
