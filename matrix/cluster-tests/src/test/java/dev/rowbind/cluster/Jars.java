package dev.rowbind.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What this build has made and gathered. */
final class Jars {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  static final String VERSION = System.getProperty("rowbind.version");
  static final Path BUNDLE =
      ROOT.resolve("bundle/target/flink-sql-connector-rowbind-" + VERSION + ".jar");
  static final Path BUNDLE_WITHOUT_HADOOP =
      ROOT.resolve("bundle/target/flink-sql-connector-rowbind-" + VERSION + "-without-hadoop.jar");

  private Jars() {}

  static List<Path> flink(String line) {
    return in(ROOT.resolve("flink-lib/" + line + "/target/lib"));
  }

  static List<Path> apacheConnector() {
    return all(in(ROOT.resolve("flink-lib/1.20/target/apache")), in(Path.of("target/hbase")));
  }

  static List<Path> hadoop() {
    return in(Path.of("target/hbase")).stream()
        .filter(jar -> !jar.getFileName().toString().startsWith("hbase-"))
        .toList();
  }

  static List<Path> all(List<Path> first, List<Path> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static List<Path> in(Path folder) {
    try (Stream<Path> jars = Files.list(folder.toAbsolutePath())) {
      return jars.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
