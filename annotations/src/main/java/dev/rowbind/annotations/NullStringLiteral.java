package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores nulls as cells, as Apache's and Alibaba's connectors do: this literal for text, and empty
 * bytes for other types. Such cells read as null, so the literal itself and {@code new byte[0]} do
 * not round-trip.
 *
 * <p>A class that shares a table with those connectors needs {@code @NullStringLiteral("null")}.
 * Without this annotation, writing a null removes the cell.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface NullStringLiteral {
  /** The text that stands for null. */
  String value();
}
