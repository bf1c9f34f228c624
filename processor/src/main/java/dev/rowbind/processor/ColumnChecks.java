package dev.rowbind.processor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;

/** Finds the faults that lie between the members of a class, and not in any one of them. */
final class ColumnChecks {
  private ColumnChecks() {}

  static void check(MappedClass model, Report report) {
    checkKeys(model, report);
    checkWholeFamilies(model.shape(), report);
    checkDistinctColumns(model.shape(), report);
    model.nullLiteral().ifPresent(literal -> checkEnums(model.shape(), literal, report));
  }

  private static void checkKeys(MappedClass model, Report report) {
    List<Member> keys =
        model.shape().members().stream()
            .filter(member -> member.role() instanceof Role.Key)
            .toList();
    keys.stream()
        .skip(1)
        .forEach(key -> report.error(key.field(), Problem.SEVERAL_ROW_KEYS, keys.get(0).name()));
    Set<String> families =
        model.shape().members().stream()
            .flatMap(member -> familyOf(member).stream())
            .collect(Collectors.toSet());
    keys.stream()
        .filter(key -> families.contains(key.name()))
        .forEach(key -> report.error(key.field(), Problem.KEY_NAMED_LIKE_FAMILY));
  }

  private static void checkWholeFamilies(Shape shape, Report report) {
    Map<String, Member> firstIn = new HashMap<>();
    for (Member member : shape.members()) {
      familyOf(member)
          .ifPresent(
              family -> {
                Member first = firstIn.putIfAbsent(family, member);
                if (first != null
                    && (first.role() instanceof Role.WholeFamily
                        || member.role() instanceof Role.WholeFamily)) {
                  report.error(
                      member.field(), Problem.SHARED_FAMILY, Report.quote(family), first.name());
                }
              });
    }
  }

  private static void checkDistinctColumns(Shape shape, Report report) {
    Map<String, Member> firstAt = new HashMap<>();
    for (Member member : shape.members()) {
      if (member.role() instanceof Role.WholeFamily family) {
        checkDistinctColumns(family.shape(), report);
      } else if (member.role() instanceof Role.Cell cell) {
        String column = cell.family() + ":" + cell.qualifier();
        Member first = firstAt.putIfAbsent(column, member);
        if (first != null) {
          report.error(
              member.field(), Problem.DUPLICATE_COLUMN, Report.quote(column), first.name());
        }
      }
    }
  }

  private static void checkEnums(Shape shape, String literal, Report report) {
    for (Member column : shape.columns()) {
      if (((Role.Cell) column.role()).scalar().type() == ScalarType.ENUM
          && Hierarchy.elementOf(column.property().type()).getEnclosedElements().stream()
              .anyMatch(
                  constant ->
                      constant.getKind() == ElementKind.ENUM_CONSTANT
                          && constant.getSimpleName().contentEquals(literal))) {
        report.error(column.field(), Problem.LITERAL_IS_CONSTANT, literal);
      }
    }
  }

  private static Optional<String> familyOf(Member member) {
    if (member.role() instanceof Role.WholeFamily family) {
      return Optional.of(family.name());
    }
    return member.role() instanceof Role.Cell cell ? Optional.of(cell.family()) : Optional.empty();
  }
}
