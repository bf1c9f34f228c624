package dev.rowbind.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A child process whose output goes to a file, and which ends with this JVM at the latest. */
record Command(Process process, Path log) {
  static Command start(ProcessBuilder command, Path log) throws IOException {
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    process.getOutputStream().close();
    return new Command(process, log);
  }

  /** Waits for the process to succeed, and returns what it printed. */
  String output() throws IOException, InterruptedException {
    try {
      int status = process.waitFor();
      assertThat(status).withFailMessage(this::printed).isZero();
      return printed();
    } finally {
      kill();
    }
  }

  String printed() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }
}
