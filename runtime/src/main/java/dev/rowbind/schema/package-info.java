/**
 * A table's layout, the bytes of its cells and keys, and the Flink types of mapped classes. May
 * import HBase's {@code Bytes} and {@code OrderedBytes}, and flink-core.
 */
@NullMarked
package dev.rowbind.schema;

import org.jspecify.annotations.NullMarked;
