/**
 * Scans a table as a bounded source, split by region. May import Flink's source API, {@code
 * dev.rowbind.client} and {@code dev.rowbind.schema}.
 */
@NullMarked
package dev.rowbind.source;

import org.jspecify.annotations.NullMarked;
