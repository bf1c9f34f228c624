package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the member that is the row key, or each part of a composite one, which makes Rowbind
 * generate adapters for the class.
 *
 * <p>A key may have any column type, or any other with {@link Convert}. A {@code BigDecimal} also
 * needs {@link Decimal}. One ascending part is stored like a cell. Any other key is stored so that
 * rows sort by the values of its parts.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface RowKey {
  /** The part's position in a composite key. The lowest comes first. */
  int value() default 0;

  /** Whether rows sort from this part's highest value to its lowest, such as the latest first. */
  boolean descending() default false;
}
