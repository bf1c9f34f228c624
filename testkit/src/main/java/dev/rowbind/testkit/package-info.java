/** A real HBase for tests. Imports HBase and JUnit Jupiter, and nothing else of Rowbind. */
@NullMarked
package dev.rowbind.testkit;

import org.jspecify.annotations.NullMarked;
