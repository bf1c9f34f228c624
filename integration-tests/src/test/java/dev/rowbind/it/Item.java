package dev.rowbind.it;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.RowKey;

/** The row of most tests: f:a, f:b and g:text. */
@Family("f")
public record Item(@RowKey String id, Integer a, Integer b, @Family("g") String text) {
  static Item of(String id, int a) {
    return new Item(id, a, null, null);
  }
}
