package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores a member, also a key, in the form that a {@link Converter} gives it. On an {@code
 * Optional} it converts the content, and on a {@code Map} the whole map, or else the keys and
 * values of its type.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Convert {
  /** The converter. */
  Class<? extends Converter<?, ?>> value();
}
