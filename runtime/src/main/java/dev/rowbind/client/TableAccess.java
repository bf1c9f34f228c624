package dev.rowbind.client;

import static java.util.Objects.requireNonNull;

import dev.rowbind.schema.TableLayout;
import java.io.Serializable;
import org.apache.flink.annotation.Internal;
import org.apache.hadoop.hbase.TableName;

/**
 * A table at an endpoint, as a sink or a lookup is set up to use it.
 *
 * @param endpoint the cluster
 * @param layout the table's name and columns
 * @param createIfMissing whether to create the namespace and the table
 */
@Internal
public record TableAccess(HBaseEndpoint endpoint, TableLayout layout, boolean createIfMissing)
    implements Serializable {

  /** Uses a table that must exist. */
  public static TableAccess of(HBaseEndpoint endpoint, TableLayout layout) {
    return new TableAccess(requireNonNull(endpoint, "endpoint"), layout, false);
  }

  /** Returns a table's name without spaces around it, or throws if HBase would refuse it. */
  public static String checkName(String name) {
    try {
      TableName.valueOf(name.strip());
      return name.strip();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'%s' is not a table name. Write 'table' or 'namespace:table', with letters, digits and underscores. (%s)"
              .formatted(name, e.getMessage()),
          e);
    }
  }

  /** Returns this with another table name, which is checked at once. */
  public TableAccess withTable(String name) {
    return new TableAccess(endpoint, layout.withTable(checkName(name)), createIfMissing);
  }

  /** Returns this with one more setting of HBase's client. */
  public TableAccess withProperty(String key, String value) {
    return new TableAccess(endpoint.withProperty(key, value), layout, createIfMissing);
  }

  /** Returns this with table creation on or off. */
  public TableAccess withCreateIfMissing(boolean create) {
    return new TableAccess(endpoint, layout, create);
  }

  /** Returns the table's name, or throws if it has not been given one. */
  public String table() {
    return layout
        .table()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "No table is named. Call setTable, or annotate the class with @HBaseTable."));
  }

  @Override
  public String toString() {
    return "table '" + table() + "' of " + endpoint;
  }
}
