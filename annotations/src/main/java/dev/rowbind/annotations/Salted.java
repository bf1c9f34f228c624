package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Starts each row key with a byte that is hashed from the key, so that keys which count up do not
 * all go to one region. Readers never see that byte.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Salted {
  /**
   * The number of values that the byte takes, from 2 to 256. A created table has a region for each.
   */
  int buckets();

  /**
   * The number of leading key parts that are hashed, or 0 for all. A prefix with at least this many
   * parts reads one bucket, and a shorter one reads all of them.
   */
  int parts() default 0;
}
