package dev.rowbind.schema;

import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * One member of an {@link ObjectType}.
 *
 * @param name the name by which a checkpoint's values find it again
 * @param type its Flink type
 * @param nullable whether it is not a primitive
 */
public record MemberType(String name, TypeInformation<?> type, boolean nullable) {}
