package dev.rowbind.client;

import dev.rowbind.schema.ByteRange;
import dev.rowbind.schema.ByteRanges;
import dev.rowbind.schema.PackedRow;
import dev.rowbind.schema.TableLayout;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.FutureUtils;

/**
 * Finds the first rows of several ranges together. Each is asked for its share, and again only
 * while it may have rows that come early enough, so that about twice the limit is held at most.
 */
record RangeRead(
    Transport transport,
    RowSelection selection,
    TableLayout layout,
    Query.Rows query,
    Deadline deadline) {
  /** With these beyond its share, a range seldom has to be asked again. */
  private static final int SPARE_ROWS = 16;

  CompletableFuture<List<PackedRow>> run() {
    return run(query.ranges().fittedTo(layout).list(), List.of());
  }

  private CompletableFuture<List<PackedRow>> run(List<ByteRange> ranges, List<PackedRow> earlier) {
    if (ranges.isEmpty()) {
      return CompletableFuture.completedFuture(earlier);
    }
    int share = Math.min(query.limit(), query.limit() / ranges.size() + SPARE_ROWS);
    return FutureUtils.allOf(ranges.stream().map(range -> first(range, share)).toList())
        .thenCompose(
            found -> {
              List<PackedRow> rows =
                  query.firstOf(
                      Stream.concat(earlier.stream(), found.stream().flatMap(List::stream)),
                      layout.keys());
              Stream<ByteRange> open =
                  IntStream.range(0, ranges.size())
                      .filter(
                          i ->
                              found.get(i).size() == share
                                  && (rows.size() < query.limit()
                                      || layout
                                              .keys()
                                              .order()
                                              .compare(
                                                  found.get(i).get(share - 1),
                                                  rows.get(rows.size() - 1))
                                          < 0))
                      .mapToObj(
                          i ->
                              new ByteRange(
                                  ByteRange.next(found.get(i).get(share - 1).key()),
                                  ranges.get(i).stop()));
              return run(
                  open.flatMap(range -> ByteRanges.of(range).fittedTo(layout).list().stream())
                      .toList(),
                  rows);
            });
  }

  private CompletableFuture<List<PackedRow>> first(ByteRange range, int rows) {
    return transport
        .scanAll(
            selection.scan(List.of(range)).setLimit(rows).setReadType(Scan.ReadType.PREAD),
            deadline)
        .thenApply(
            results -> results.stream().map(result -> selection.pack(result.rawCells())).toList());
  }
}
