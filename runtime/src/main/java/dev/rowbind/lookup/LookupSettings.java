package dev.rowbind.lookup;

import dev.rowbind.client.ReadRetries;
import dev.rowbind.client.TableAccess;
import dev.rowbind.schema.BadRecordPolicy;
import dev.rowbind.schema.RowMapper;
import java.io.Serializable;

/** What an {@link HBaseReader} is opened with. */
record LookupSettings<T, K>(
    TableAccess table,
    RowMapper<T, K> mapper,
    CachePolicy cache,
    ReadRetries retries,
    BadRecordPolicy<? super K> badRecords)
    implements Serializable {}
