/**
 * Looks rows up by key: joins, multi-gets and caches. May import Flink's DataStream API, {@code
 * dev.rowbind.client} and {@code dev.rowbind.schema}.
 */
@NullMarked
package dev.rowbind.lookup;

import org.jspecify.annotations.NullMarked;
