package dev.rowbind.sql;

import dev.rowbind.schema.Slot;

/** A slot, and the part of a SQL row that it holds. */
record SqlColumn(Slot slot, SqlField field) {}
