/**
 * A table's layout, and the bytes of its cells and keys. May import HBase's {@code Bytes} and
 * {@code OrderedBytes}, and flink-core.
 */
@NullMarked
package dev.rowbind.schema;

import org.jspecify.annotations.NullMarked;
