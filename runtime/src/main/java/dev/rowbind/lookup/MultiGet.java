package dev.rowbind.lookup;

import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One request to HBase for many keys. */
interface MultiGet {
  /** Returns the rows of each key in turn. */
  CompletableFuture<List<List<PackedRow>>> send(List<KeyBytes> keys);
}
