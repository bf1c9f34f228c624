/** Rowbind in Flink SQL. May import Flink's Table API and every other package of the runtime. */
@NullMarked
package dev.rowbind.sql;

import org.jspecify.annotations.NullMarked;
