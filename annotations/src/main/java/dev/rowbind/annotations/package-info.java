/**
 * The annotations that map a class to an HBase table. This package imports nothing.
 *
 * <p>The <em>members</em> of a class are its record components, or its own and inherited fields
 * that are neither static nor transient. One is the {@link dev.rowbind.annotations.RowKey}; each
 * other is a column or a whole {@link dev.rowbind.annotations.Family}.
 *
 * <p>Member annotations belong on the field or the record component. They accept methods as a
 * target only so that one on a getter gets an error that says where to move it.
 */
package dev.rowbind.annotations;
