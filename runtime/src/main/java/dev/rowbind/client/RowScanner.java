package dev.rowbind.client;

import dev.rowbind.schema.PackedRow;
import java.io.Closeable;
import java.io.IOException;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Reads rows one after another, on one thread. Rows are fetched ahead. */
@Internal
public interface RowScanner extends Closeable {
  /** Returns the next row, or null after the last. */
  @Nullable PackedRow next() throws IOException;
}
