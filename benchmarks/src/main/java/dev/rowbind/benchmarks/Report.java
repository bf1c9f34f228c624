package dev.rowbind.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints the figures as they come, and in the end writes them as Markdown and as a chart. */
final class Report {
  private static final List<String> COLUMNS =
      Stream.of(Contender.values()).map(Contender::label).distinct().toList();

  private final List<String> rates = new ArrayList<>();
  private final List<String> cpu = new ArrayList<>();
  private final List<String> wide = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Chart chart = new Chart();

  void add(Work work, Map<Contender, List<Run>> runs) {
    if (work.target().isEmpty()) {
      print(wide, row(work.name(), runs, Run::rate, 3));
      return;
    }
    print(rates, row(work.name() + " | " + work.target(), runs, Run::rate, COLUMNS.size()));
    if (work.has(Work.Trait.WHOLE_TABLE)) {
      print(rates, row("The same, once warm | 1x", runs, Run::warmRate, COLUMNS.size()));
    }
    print(
        cpu,
        "| "
            + work.name()
            + " | "
            + cells(
                runs,
                COLUMNS.size(),
                own -> "%,.1f".formatted(median(own, Run::cpuMicrosPerRecord))));
    baseline(runs, Run::rate)
        .ifPresent(
            apache ->
                chart.add(
                    work.name(),
                    median(runs.get(Contender.TYPED), Run::rate) / apache,
                    median(runs.get(Contender.SQL), Run::rate) / apache));
    runs.keySet().stream()
        .filter(Contender.APACHE_DEFAULTS::equals)
        .forEach(
            defaults -> note(work.name() + ": Apache's connector was faster with its defaults."));
  }

  void note(String line) {
    print(notes, "- " + line);
  }

  void write(Path folder) throws IOException {
    Files.write(
        folder.resolve("results.md"),
        Stream.of(
                table("Work | Target", COLUMNS.size(), rates),
                table("Client CPU, µs a row", COLUMNS.size(), cpu),
                table("Other input", 3, wide),
                notes)
            .flatMap(List::stream)
            .toList());
    Files.writeString(folder.resolve("performance.svg"), chart.svg());
  }

  private static String row(
      String title, Map<Contender, List<Run>> runs, ToDoubleFunction<Run> rate, int columns) {
    OptionalDouble apache = baseline(runs, rate);
    return "| "
        + title
        + " | "
        + cells(
            runs,
            columns,
            own -> {
              double median = median(own, rate);
              DoubleSummaryStatistics range = own.stream().mapToDouble(rate).summaryStatistics();
              return (median < 100 ? "%.2f" : "%,.0f").formatted(median)
                  + (own.size() > 1
                      ? " ±%.0f%%".formatted(50 * (range.getMax() - range.getMin()) / median)
                      : "")
                  + (apache.isPresent() && median != apache.getAsDouble()
                      ? " **%.1fx**".formatted(median / apache.getAsDouble())
                      : "")
                  + (own.stream().allMatch(Run::isRight) ? "" : " (wrong rows)");
            });
  }

  private static String cells(
      Map<Contender, List<Run>> runs, int columns, Function<List<Run>, String> cell) {
    return COLUMNS.stream()
        .limit(columns)
        .map(
            label ->
                runs.entrySet().stream()
                    .filter(own -> own.getKey().label().equals(label))
                    .map(own -> cell.apply(own.getValue()))
                    .findAny()
                    .orElse(""))
        .collect(joining(" | ", "", " |"));
  }

  private static OptionalDouble baseline(
      Map<Contender, List<Run>> runs, ToDoubleFunction<Run> rate) {
    return runs.entrySet().stream()
        .filter(own -> own.getKey().isApache())
        .mapToDouble(own -> median(own.getValue(), rate))
        .max();
  }

  private static double median(@Nullable List<Run> runs, ToDoubleFunction<Run> figure) {
    return requireNonNull(runs).stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
  }

  private static List<String> table(String title, int columns, List<String> rows) {
    String header = "| " + title + " | " + String.join(" | ", COLUMNS.subList(0, columns)) + " |";
    return Stream.of(List.of(header, header.replaceAll("[^|]+", "---")), rows, List.of(""))
        .flatMap(List::stream)
        .toList();
  }

  private static void print(List<String> section, String line) {
    section.add(line);
    System.out.println(line);
  }
}
