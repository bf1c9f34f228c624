package dev.rowbind.schema;

import java.io.IOException;
import org.apache.flink.annotation.Internal;
import org.apache.flink.metrics.Counter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts a subtask's bad records and applies the user's policy to them.
 *
 * @param <T> what the policy is handed
 */
@Internal
public final class BadRecords<T> {
  private static final Logger LOG = LoggerFactory.getLogger(BadRecords.class);

  private static final int LOGGED = 10;

  private final BadRecordPolicy<? super T> policy;
  private final Counter count;

  /** Counts in the given metric. */
  public BadRecords(BadRecordPolicy<? super T> policy, Counter count) {
    this.policy = policy;
    this.count = count;
  }

  /** Returns if the record is to be skipped, and throws if not. */
  public void report(T subject, BadRecordException problem) throws IOException {
    count.inc();
    policy.onBadRecord(subject, problem);
    if (count.getCount() <= LOGGED) {
      LOG.warn("Skipped (only the first {} are logged): {}", LOGGED, problem.getMessage());
    }
  }
}
