package dev.rowbind.processor;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * The Java types that a cell can hold. The constants have the names of the runtime's cell types.
 */
enum ScalarType {
  TEXT("String", String.class),
  ENUM("Enum", Enum.class),
  UUID("Uuid", java.util.UUID.class),
  BYTES("Bytes", byte[].class),
  BOOLEAN("Boolean", boolean.class),
  BYTE("Byte", byte.class),
  SHORT("Short", short.class),
  INT("Int", int.class),
  LONG("Long", long.class),
  FLOAT("Float", float.class),
  DOUBLE("Double", double.class),
  DECIMAL("Decimal", BigDecimal.class),
  DATE("Date", LocalDate.class),
  TIME("Time", LocalTime.class),
  TIMESTAMP("Timestamp", LocalDateTime.class),
  INSTANT("Instant", Instant.class),
  DURATION("Duration", Duration.class);

  private final String accessor;
  private final Class<?> javaType;

  ScalarType(String accessor, Class<?> javaType) {
    this.accessor = accessor;
    this.javaType = javaType;
  }

  static Optional<ScalarType> of(TypeMirror type) {
    if (type.getKind() == TypeKind.DECLARED
        && Hierarchy.elementOf(type).getKind() == ElementKind.ENUM) {
      return Optional.of(ENUM);
    }
    TypeName boxed = TypeName.get(type).box();
    return Stream.of(values())
        .filter(scalar -> scalar != ENUM && TypeName.get(scalar.javaType).box().equals(boxed))
        .findAny();
  }

  /** Lists the types for a message. */
  static String supported() {
    return Stream.of(values())
            .map(scalar -> scalar == ENUM ? "enums" : scalar.javaType.getSimpleName())
            .collect(joining(", "))
        + ", and the boxes of those primitives";
  }

  /** Returns the name of the cell writer's method. */
  String put() {
    return "put" + accessor;
  }

  /** Returns the name of the cell reader's method. */
  String get() {
    return "get" + accessor;
  }
}
