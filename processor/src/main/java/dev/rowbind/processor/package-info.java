/**
 * The annotation processor. It reads {@code javax.lang.model} into a {@link
 * dev.rowbind.processor.MappedClass}, checks that, and has one writer for each generated class.
 * Every message stands in {@link dev.rowbind.processor.Problem}. May import the annotations and
 * JavaPoet; it knows the runtime by name only.
 */
@NullMarked
package dev.rowbind.processor;

import org.jspecify.annotations.NullMarked;
