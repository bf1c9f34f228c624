package dev.rowbind.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All about a class that decides what its stored bytes mean.
 *
 * @param facts by subject, such as {@code salt}, {@code key 0} or {@code column d:total}
 */
record StoredLayout(Map<String, Fact> facts) {
  static final String REQUIRED = "required";
  static final String REQUIRED_IN_FAMILY = "required-in-family";
  static final String DESCENDING = "descending";

  /**
   * What is said about one subject.
   *
   * @param name a key part's name, or a setting's value; else empty
   * @param values the encodings: none for a setting, and two for a map
   * @param flag empty, or one of this class's constants
   */
  record Fact(String name, List<StoredValue> values, String flag) {
    static Fact setting(String value) {
      return new Fact(value, List.of(), "");
    }

    @Override
    public String toString() {
      return Stream.of(name, values.stream().map(StoredValue::toString).collect(joining(" ")), flag)
          .filter(word -> !word.isEmpty())
          .collect(joining(" "));
    }
  }

  /** Columns are sorted, so that reordering members changes nothing. */
  static StoredLayout of(MappedClass model) {
    Map<String, Fact> facts = new LinkedHashMap<>();
    model.table().ifPresent(table -> facts.put("table", Fact.setting(table)));
    model
        .nullLiteral()
        .ifPresent(literal -> facts.put("null-literal", Fact.setting('"' + escape(literal) + '"')));
    if (model.salt().isPresent()) {
      String salt = "%s buckets by %s of the key's parts";
      facts.put(
          "salt", Fact.setting(salt.formatted(model.salt().get().buckets(), model.saltedParts())));
    }
    if (!model.members(Role.Timestamp.class).isEmpty()) {
      facts.put("timestamp", Fact.setting("the record's own"));
    }
    subjects(model).forEach((subject, member) -> facts.put(subject, fact(member, model)));
    return new StoredLayout(facts);
  }

  /** Returns the stored members by their subjects. */
  static Map<String, Member> subjects(MappedClass model) {
    Map<String, Member> columns = new TreeMap<>();
    for (Member column : model.shape().columns()) {
      String family = escape(((Role.InFamily) column.role()).family());
      columns.put(
          column.role() instanceof Role.Cell cell
              ? "column " + family + ":" + escape(cell.qualifier())
              : "map " + family,
          column);
    }
    Map<String, Member> subjects = new LinkedHashMap<>();
    model.key().forEach(part -> subjects.put("key " + subjects.size(), part));
    subjects.putAll(columns);
    return subjects;
  }

  private static Fact fact(Member member, MappedClass model) {
    List<StoredValue> values = member.scalars().stream().map(StoredValue::of).toList();
    if (member.role() instanceof Role.Key key) {
      return new Fact(member.name(), values, key.descending() ? DESCENDING : "");
    }
    if (!member.type().isPrimitive()) {
      return new Fact("", values, "");
    }
    return new Fact(
        "", values, model.shape().members().contains(member) ? REQUIRED : REQUIRED_IN_FAMILY);
  }

  private static String escape(String name) {
    return URLEncoder.encode(name, UTF_8);
  }
}
