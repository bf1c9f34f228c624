package dev.rowbind.lookup;

import dev.rowbind.client.ReadRetries;
import dev.rowbind.client.TableAccess;
import dev.rowbind.schema.BadRecordPolicy;
import dev.rowbind.schema.RawRow;
import dev.rowbind.schema.RowMapper;
import java.io.Serializable;
import java.util.UUID;

/**
 * What an {@link HBaseReader} is opened with.
 *
 * @param id the same in all subtasks of one lookup
 */
record LookupSettings<T, K>(
    UUID id,
    TableAccess table,
    RowMapper<T, K> mapper,
    CachePolicy cache,
    ReadRetries retries,
    BadRecordPolicy<? super RawRow> badRecords)
    implements Serializable {}
