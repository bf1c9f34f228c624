package dev.rowbind.benchmarks;

/** Who does the work. Each has a JVM of its own. */
enum Contender {
  APACHE_DEFAULTS("Apache"),
  APACHE_TUNED("Apache"),
  TYPED("Typed"),
  SQL("SQL"),
  SQL_UNCHANGED("hbase-2.2"),
  PLAIN("Plain client"),
  /** With only as many keys in flight as Flink SQL allows by default. */
  PLAIN_100_KEYS("Plain, 100 keys");

  private final String label;

  Contender(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  boolean isApache() {
    return this == APACHE_DEFAULTS || this == APACHE_TUNED;
  }

  boolean takesPart(Work work) {
    boolean aimed = !work.target().isEmpty();
    boolean cached = work.has(Work.Trait.LRU) || work.has(Work.Trait.WHOLE_TABLE);
    boolean scans = work.kind() == Work.Kind.SCAN || work.kind() == Work.Kind.POINT;
    return switch (this) {
      case TYPED, SQL -> true;
      // A scan has nothing to tune, and a million sync lookups would take many minutes.
      case APACHE_DEFAULTS -> aimed && !scans && !work.has(Work.Trait.WHOLE_TABLE);
      case APACHE_TUNED -> work.shape().isCommon() && !work.has(Work.Trait.SMALL_HEAP);
      case SQL_UNCHANGED -> aimed && !work.has(Work.Trait.WHOLE_TABLE);
      case PLAIN ->
          aimed && !cached && work.kind() != Work.Kind.CHANGELOG && work.kind() != Work.Kind.POINT;
      case PLAIN_100_KEYS -> aimed && !cached && work.kind() == Work.Kind.LOOKUP;
    };
  }

  /**
   * Those that ask for one row at a time get fewer keys of the same sequence, where no cache makes
   * that count.
   */
  Work share(Work work) {
    boolean slow =
        (isApache() || this == SQL_UNCHANGED)
            && work.kind() == Work.Kind.LOOKUP
            && !work.has(Work.Trait.LRU)
            && !work.has(Work.Trait.WHOLE_TABLE);
    return slow && work.count() > 10_000
        ? work.withCount(
            work.count() / (work.has(Work.Trait.DELAY) && this != APACHE_TUNED ? 80 : 8))
        : work;
  }
}
