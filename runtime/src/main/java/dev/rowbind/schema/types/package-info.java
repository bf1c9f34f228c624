/**
 * Flink's types and serializers for mapped classes, so that they cross the network and enter state
 * without Kryo. Generated code calls this package, which imports flink-core and nothing of Rowbind.
 */
@NullMarked
package dev.rowbind.schema.types;

import org.jspecify.annotations.NullMarked;
