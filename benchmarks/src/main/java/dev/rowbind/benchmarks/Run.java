package dev.rowbind.benchmarks;

/** One timed run, and whether its result was right. */
record Run(Work work, Outcome outcome, boolean isRight) {
  /**
   * Returns the records a second. A whole-table cache is rated by its first pass, with the loading.
   */
  double rate() {
    return work.has(Work.Trait.WHOLE_TABLE) && work.count() >= work.rows()
        ? work.rows() * 1e9 / outcome.firstPassNanos()
        : records() * 1e9 / outcome.nanos();
  }

  /** Returns the records a second after the first pass over the table. */
  double warmRate() {
    return (work.count() - work.rows()) * 1e9 / (outcome.nanos() - outcome.firstPassNanos());
  }

  double cpuMicrosPerRecord() {
    return outcome.cpuNanos() / 1e3 / records();
  }

  private int records() {
    return work.kind() == Work.Kind.SCAN ? work.rows() : work.count();
  }
}
