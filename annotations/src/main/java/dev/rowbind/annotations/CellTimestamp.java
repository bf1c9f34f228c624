package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the member, an {@code Instant} or epoch milliseconds in a {@code long}, that is the
 * timestamp of the record's cells. The highest timestamp then wins, whatever the order of arrival.
 * In a row that is read, it is that of the newest cell.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface CellTimestamp {}
