/**
 * Reaches HBase: endpoints, connections, batch I/O, retries, and the checking and creation of
 * tables. May import HBase and {@code dev.rowbind.schema}.
 */
@NullMarked
package dev.rowbind.client;

import org.jspecify.annotations.NullMarked;
