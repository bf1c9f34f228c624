package dev.rowbind.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** HBase's rules for names, which the processor cannot ask HBase for without depending on it. */
final class HBaseNames {
  private static final String WORD = "\\p{IsAlphabetic}\\p{IsDigit}_";
  private static final Pattern TABLE =
      Pattern.compile(
          "((?!zookeeper:)[" + WORD + "]+:)?(?!zookeeper$)[" + WORD + "][" + WORD + ".-]*");
  private static final Pattern FAMILY =
      Pattern.compile("(?!\\.|recovered\\.edits$)[^\\p{Cntrl}:/\\\\]+");

  private HBaseNames() {}

  static boolean isTable(String name) {
    return TABLE.matcher(name).matches() && name.codePoints().allMatch(Character::isBmpCodePoint);
  }

  static boolean isFamily(String name) {
    return FAMILY.matcher(name).matches()
        && isText(name)
        && name.getBytes(UTF_8).length <= Byte.MAX_VALUE;
  }

  static boolean isQualifier(String name) {
    return isText(name) && !name.equals("_rowbind");
  }

  /** Flink SQL has no blank names, and UTF-8 no half of a surrogate pair. */
  private static boolean isText(String name) {
    return !name.isBlank() && UTF_8.newEncoder().canEncode(name);
  }
}
