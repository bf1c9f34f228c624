package dev.rowbind.sink;

import java.io.Serializable;
import java.util.function.LongSupplier;

/** Tells the time in epoch milliseconds. Only tests have another than the system's. */
interface WallClock extends LongSupplier, Serializable {}
