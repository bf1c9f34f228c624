/** An order pipeline to copy. {@link dev.rowbind.sample.OrderPipeline} has the two Flink jobs. */
@NullMarked
package dev.rowbind.sample;

import org.jspecify.annotations.NullMarked;
