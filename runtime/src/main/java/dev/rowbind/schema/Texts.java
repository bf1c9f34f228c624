package dev.rowbind.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.hbase.thirdparty.com.google.common.base.Utf8;
import org.jspecify.annotations.Nullable;

/** Tells UTF-8 from other bytes. */
final class Texts {
  private Texts() {}

  /**
   * Returns null for bytes that are not UTF-8. The JDK decodes those as U+FFFD, which text may also
   * hold. It is many times faster than checking byte by byte, so that is done only in doubt.
   */
  static @Nullable String decode(byte[] bytes, int start, int length) {
    String text = new String(bytes, start, length, UTF_8);
    return text.indexOf('\uFFFD') < 0 || Utf8.isWellFormed(bytes, start, length) ? text : null;
  }
}
