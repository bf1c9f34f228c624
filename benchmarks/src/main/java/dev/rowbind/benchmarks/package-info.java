/** Compares Rowbind with a tuned plain HBase client, on one real HBase in one run. */
@NullMarked
package dev.rowbind.benchmarks;

import org.jspecify.annotations.NullMarked;
