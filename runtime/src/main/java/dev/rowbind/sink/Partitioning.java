package dev.rowbind.sink;

/** How the records of one row key come to one subtask of the sink, as their order requires. */
public enum Partitioning {
  /** Partitions by row key, unless the sink has parallelism 1 and no adaptive scheduler. */
  AUTOMATIC,

  /** Partitions at parallelism 1 too, for a job that will be rescaled without a new plan. */
  ALWAYS,

  /** Adds no shuffle: you vouch that all records of a row key reach the same subtask. */
  ALREADY_BY_KEY
}
