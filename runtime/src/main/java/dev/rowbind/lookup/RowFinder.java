package dev.rowbind.lookup;

import dev.rowbind.schema.KeyBytes;
import dev.rowbind.schema.PackedRow;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds stored rows by key, in HBase or in a cache. */
interface RowFinder {
  /** Returns the key's rows: none, if it is missing. */
  CompletableFuture<List<PackedRow>> find(KeyBytes key);
}
