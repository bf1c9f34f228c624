package dev.rowbind.cluster;

import java.nio.file.Path;

/** The JDK that runs the tests, and the one that {@code -DotherJdk} names. */
enum Jdk {
  THIS("java.home"),
  OTHER("other.java.home");

  private final String property;

  Jdk(String property) {
    this.property = property;
  }

  Path home() {
    return Path.of(System.getProperty(property));
  }

  String tool(String name) {
    return home().resolve("bin").resolve(name).toString();
  }
}
