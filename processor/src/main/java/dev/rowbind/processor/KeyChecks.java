package dev.rowbind.processor;

import dev.rowbind.annotations.Decimal;
import dev.rowbind.annotations.Salted;
import java.util.List;

/** Finds the faults of a row key as a whole. */
final class KeyChecks {
  private static final int MAX_ORDERED_DIGITS = 31;
  private static final int MAX_BUCKETS = 256;

  private KeyChecks() {}

  static void check(MappedClass model, Report report) {
    List<Member> parts = model.key();
    for (int i = 0; i < parts.size(); i++) {
      Member part = parts.get(i);
      Role.Key key = (Role.Key) part.role();
      if (i > 0 && ((Role.Key) parts.get(i - 1).role()).position() == key.position()) {
        report.error(part.field(), Problem.SEVERAL_ROW_KEYS, parts.get(i - 1).name());
      }
      if (key.scalar().type() == ScalarType.BYTES && (key.descending() || i < parts.size() - 1)) {
        report.error(part.field(), Problem.BYTES_IN_KEY);
      }
      if (key.scalar().type() == ScalarType.DECIMAL
          && part.field().getAnnotation(Decimal.class) == null) {
        report.error(part.field(), Problem.DECIMAL_KEY);
      }
      if (key.scalar().precision() > MAX_ORDERED_DIGITS && (key.descending() || parts.size() > 1)) {
        report.error(
            part.field(), Problem.KEY_DIGITS, key.scalar().precision(), MAX_ORDERED_DIGITS);
      }
    }
    Salted salt = model.salt().orElse(null);
    if (salt != null
        && !parts.isEmpty()
        && (salt.buckets() < 2
            || salt.buckets() > MAX_BUCKETS
            || salt.parts() < 0
            || salt.parts() > parts.size())) {
      report.error(model.element(), Problem.SALT_RANGE, salt.buckets(), salt.parts(), parts.size());
    }
  }
}
