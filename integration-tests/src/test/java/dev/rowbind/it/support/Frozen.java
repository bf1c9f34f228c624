package dev.rowbind.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbind.testkit.LocalHBase;
import java.io.IOException;

/** Holds a server's process still, as a long pause or a dead disk would, until it is closed. */
public final class Frozen implements AutoCloseable {
  private final long pid;

  public Frozen(LocalHBase server) throws IOException {
    pid = server.process().pid();
    signal("STOP");
  }

  @Override
  public void close() throws IOException {
    signal("CONT");
  }

  private void signal(String name) throws IOException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid)
                .start()
                .onExit()
                .join()
                .exitValue())
        .isZero();
  }
}
