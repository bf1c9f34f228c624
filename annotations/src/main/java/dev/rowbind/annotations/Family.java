package dev.rowbind.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names a column family.
 *
 * <ul>
 *   <li>On a class with a {@link RowKey}: the family of the members that name none.
 *   <li>On a member of a column type: the family of that column.
 *   <li>On a member whose type is a class of yours, or on that class: the member is the whole
 *       family, and its own members are the columns.
 * </ul>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface Family {
  /** The family's name in HBase. Every cell repeats it, so keep it short. */
  String value();
}
