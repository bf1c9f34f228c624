package dev.rowbind.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Pattern SAMPLE = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);

  @Test
  void everyJavaSampleStandsInASourceThatTheBuildCompiles() throws IOException {
    String compiled = bare(read(Path.of("src"), ".java"));

    // A paragraph at a time, and a class may have more members than its sample shows.
    assertThat(
            SAMPLE
                .matcher(
                    Files.readString(Path.of("../README.md")) + read(Path.of("../docs"), ".md"))
                .results()
                .flatMap(sample -> Stream.of(sample.group(1).split("\\R\\R", 0)))
                .toList())
        .hasSizeGreaterThan(20)
        .filteredOn(paragraph -> !compiled.contains(bare(paragraph).replaceFirst("}$", "")))
        .isEmpty();
  }

  private static String bare(String code) {
    return code.replaceAll("(?m)^import .*|\\s", "");
  }

  private static String read(Path folder, String ending) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(one -> one.toString().endsWith(ending)).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }
}
