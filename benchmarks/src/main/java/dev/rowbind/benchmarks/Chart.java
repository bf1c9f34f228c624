package dev.rowbind.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Bars of Rowbind's speed as a multiple of Apache's connector's, on a logarithmic scale. */
final class Chart {
  private static final int LEFT = 190;
  private static final int TOP = 50;
  private static final int ROW = 40;
  private static final int PIXELS_PER_DECADE = 200;
  private static final List<String> COLOURS = List.of("#0b6e99", "#e08a1e");

  private final StringBuilder bars = new StringBuilder();
  private int rows;

  void add(String name, double typed, double sql) {
    int y = TOP + ROW * rows++;
    bars.append(
        "<text x='%d' y='%d' text-anchor='end'>%s</text>\n".formatted(LEFT - 8, y + 20, name));
    List<Double> ratios = List.of(typed, sql);
    for (int bar = 0; bar < ratios.size(); bar++) {
      int width = Math.max(1, x(ratios.get(bar)) - LEFT);
      bars.append(
          String.format(
              Locale.ROOT,
              "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/><text x='%d' y='%d'>%.1fx</text>\n",
              LEFT,
              y + 16 * bar,
              width,
              COLOURS.get(bar),
              LEFT + width + 5,
              y + 16 * bar + 12,
              ratios.get(bar)));
    }
  }

  String svg() {
    int bottom = TOP + ROW * rows;
    String grid =
        IntStream.of(1, 2, 5, 10, 20, 50, 100, 200)
            .mapToObj(
                ratio ->
                    "<path d='M%d %d V%d' stroke='#ddd'/><text x='%1$d' y='%d' text-anchor='middle'>%dx</text>\n"
                        .formatted(x(ratio), TOP - 8, bottom, bottom + 16, ratio))
            .collect(joining());
    return """
        <svg xmlns='http://www.w3.org/2000/svg' width='760' height='%d' font-family='sans-serif' font-size='13'>
        <rect width='100%%' height='100%%' fill='white'/>
        <text x='%d' y='24'>Times as fast as Apache's connector: <tspan fill='%s' font-weight='bold'>typed</tspan> and <tspan fill='%s' font-weight='bold'>SQL</tspan></text>
        %s%s</svg>
        """
        .formatted(bottom + 30, LEFT, COLOURS.get(0), COLOURS.get(1), grid, bars);
  }

  private static int x(double ratio) {
    return LEFT + (int) (PIXELS_PER_DECADE * Math.log10(ratio));
  }
}
