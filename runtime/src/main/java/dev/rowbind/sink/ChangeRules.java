package dev.rowbind.sink;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * The settings that say what an element does to its row.
 *
 * @param timestamp null where the sink stamps the cells itself
 */
record ChangeRules<T>(
    ElementMapper<T> elements,
    SerializableFunction<? super T, Boolean> isDelete,
    @Nullable SerializableFunction<? super T, @Nullable Instant> timestamp,
    SerializableFunction<? super T, @Nullable Duration> ttl,
    boolean ignoreNulls,
    boolean ignoreDeletes)
    implements Serializable {}
