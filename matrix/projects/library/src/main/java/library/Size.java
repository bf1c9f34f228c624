package library;

import dev.rowbind.annotations.Column;

/** A family in a jar of its own. */
public record Size(@Column("w") int width, @Column("h") int height) {}
