package dev.rowbind.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The folder with one layout file for each mapped class. A file follows its class unless that would
 * break stored data.
 */
record LayoutFolder(Path folder) {
  /** The processor option that names the folder. */
  static final String OPTION = "rowbind.layouts";

  void checkAndUpdate(MappedClass model, Report report) {
    String className = model.shape().type().canonicalName();
    Path file = folder.resolve(className + ".layout");
    StoredLayout declared = StoredLayout.of(model);
    try {
      if (Files.exists(file)) {
        StoredLayout stored = LayoutText.parse(new String(Files.readAllBytes(file), UTF_8));
        List<LayoutChanges.Break> breaks = new LayoutChanges(stored, declared).breaks();
        Map<String, Member> members = StoredLayout.subjects(model);
        for (LayoutChanges.Break change : breaks) {
          Member member = members.get(change.subject());
          report.error(
              member == null ? model.element() : member.field(),
              Problem.LAYOUT_CHANGED,
              change.subject(),
              change.before(),
              change.now(),
              change.wayOut(),
              file);
        }
        if (!breaks.isEmpty() || stored.equals(declared)) {
          return;
        }
      }
      Files.createDirectories(folder);
      Files.writeString(file, LayoutText.print(declared, className));
    } catch (LayoutText.DamagedException e) {
      report.error(model.element(), Problem.LAYOUT_DAMAGED, file, requireNonNull(e.getMessage()));
    } catch (IOException e) {
      report.error(model.element(), Problem.LAYOUT_UNAVAILABLE, file, e);
    }
  }
}
