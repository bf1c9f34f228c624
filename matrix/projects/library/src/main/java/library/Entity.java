package library;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;

/** A superclass in a jar of its own. */
@Family("d")
public abstract class Entity<K> {
  @RowKey private K id;

  public K getId() {
    return id;
  }

  public void setId(K id) {
    this.id = id;
  }
}
