package dev.rowbind.sql;

import org.apache.flink.table.utils.EncodingUtils;

/** Puts users' text into SQL, and into messages, so that it stays text. */
final class SqlText {
  private SqlText() {}

  static String literal(String text) {
    return "'" + EncodingUtils.escapeSingleQuotes(text) + "'";
  }

  static String name(String text) {
    return EncodingUtils.escapeIdentifier(text);
  }
}
