package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fixes the precision and scale of a {@code BigDecimal}, like SQL's {@code DECIMAL(p, s)}.
 *
 * <p>Values are stored at this scale, and one that would lose a digit is a bad record. Without this
 * annotation a value is stored exactly as it is.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Decimal {
  /** The number of digits in all, from 1 to 38. */
  int precision();

  /** The number of digits after the point, from 0 to the precision. */
  int scale();
}
