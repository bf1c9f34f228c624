package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a member out of HBase. It still travels between Flink's operators and into state; mark a
 * field {@code transient} to drop it there too.
 *
 * <p>In a row read from HBase the member keeps its field's initial value. If the constructor takes
 * it, it is null, zero or false.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Ignore {}
