package dev.rowbind.schema.types;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.api.java.typeutils.runtime.NullableSerializer;

/**
 * One member of an {@link ObjectType}.
 *
 * @param name the name by which a checkpoint's values find it again
 * @param type its Flink type
 * @param nullable whether it is not a primitive
 */
public record MemberType(String name, TypeInformation<?> type, boolean nullable) {
  TypeSerializer<?> createSerializer(SerializerConfig config) {
    // A null key must get as far as the sink, where it is a bad record.
    return type instanceof MapTypeInfo<?, ?> map
        ? new MapSerializer<>(
            NullableSerializer.wrap(map.getKeyTypeInfo().createSerializer(config), false),
            map.getValueTypeInfo().createSerializer(config))
        : type.createSerializer(config);
  }
}
