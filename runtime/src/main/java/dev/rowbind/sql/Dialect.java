package dev.rowbind.sql;

/**
 * A connector identifier. They differ in option spellings, in defaults and in the formats that they
 * allow.
 */
enum Dialect {
  ROWBIND("rowbind"),
  APACHE("hbase-2.2"),
  ALIBABA("cloudhbase");

  private final String identifier;

  Dialect(String identifier) {
    this.identifier = identifier;
  }

  String identifier() {
    return identifier;
  }
}
