package shop;

import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.HBaseTable;
import library.Entity;
import library.Size;

@HBaseTable("products")
public class Product extends Entity<Integer> {
  public String name;

  @Family("s")
  public Size size;
}
