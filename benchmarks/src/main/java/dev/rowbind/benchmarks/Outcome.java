package dev.rowbind.benchmarks;

import java.io.Serializable;

/**
 * What one run took, and what it read.
 *
 * @param firstPassNanos until as many rows had been read as the table has, if that happened
 */
record Outcome(long nanos, long cpuNanos, long firstPassNanos, long rows, long sum)
    implements Serializable {}
