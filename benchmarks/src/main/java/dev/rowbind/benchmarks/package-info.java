/**
 * Compares Rowbind with Apache's connector and with a tuned plain client, on one real HBase in one
 * run.
 */
@NullMarked
package dev.rowbind.benchmarks;

import org.jspecify.annotations.NullMarked;
