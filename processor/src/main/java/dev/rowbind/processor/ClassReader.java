package dev.rowbind.processor;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.rowbind.annotations.Column;
import dev.rowbind.annotations.Decimal;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.HBaseTable;
import dev.rowbind.annotations.Ignore;
import dev.rowbind.annotations.NullStringLiteral;
import dev.rowbind.annotations.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads one mapped class into the model, and reports each member that has no place in a table. */
final class ClassReader {
  private static final int MAX_PRECISION = 38;

  private final ProcessingEnvironment env;
  private final TypeElement root;
  private final Report report;
  private final Consumer<TypeElement> onPart;
  private final Visibility visibility;

  /** Whether some member is missing from the model, which makes further checks misleading. */
  private boolean incomplete;

  /**
   * Prepares to read a class.
   *
   * @param onPart hears of each superclass and family class
   */
  ClassReader(
      ProcessingEnvironment env, TypeElement root, Report report, Consumer<TypeElement> onPart) {
    this.env = env;
    this.root = root;
    this.report = report;
    this.onPart = onPart;
    this.visibility =
        new Visibility(env.getElementUtils(), env.getElementUtils().getPackageOf(root));
  }

  /** Returns as much of the model as could be read. */
  Optional<MappedClass> read() {
    Optional<String> table = Hierarchy.inherited(HBaseTable.class, root).map(HBaseTable::value);
    if (table.isPresent() && !HBaseNames.isTable(table.get())) {
      report.error(
          Hierarchy.holderOf(HBaseTable.class, root).orElseThrow(),
          Problem.ILLEGAL_TABLE,
          Report.quote(table.get()));
    }
    Optional<String> nullLiteral =
        Hierarchy.inherited(NullStringLiteral.class, root).map(NullStringLiteral::value);
    return shape(root, this::roleInTable)
        .map(shape -> new MappedClass(root, Visibility.isPublic(root), table, nullLiteral, shape));
  }

  private Optional<Shape> shape(TypeElement type, Function<Property, Optional<Role>> roles) {
    Hierarchy.requireResolved(type);
    Hierarchy.upFrom(type).forEach(onPart);
    if (!type.getTypeParameters().isEmpty()) {
      return refuse(type, Problem.GENERIC_CLASS);
    }
    if (!visibility.canName(type.asType())) {
      return refuse(type, Problem.INACCESSIBLE_CLASS);
    }
    if (type.getNestingKind().isNested()
        && type.getKind() == ElementKind.CLASS
        && !type.getModifiers().contains(Modifier.STATIC)) {
      return refuse(type, Problem.INNER_CLASS);
    }
    PropertyReader reader = new PropertyReader(env, visibility, type, report);
    List<Property> properties = reader.properties();
    List<Member> members = new ArrayList<>();
    for (Property property : properties) {
      Optional<Role> role =
          property.field().getAnnotation(Ignore.class) != null
              ? Optional.of(new Role.Ignored())
              : roles.apply(property);
      role.ifPresent(found -> members.add(new Member(property, found)));
    }
    Shape shape = new Shape(ClassName.get(type), members, reader.constructor(properties));
    if (!incomplete && shape.columns().isEmpty()) {
      return refuse(type, Problem.NO_COLUMNS);
    }
    return Optional.of(shape);
  }

  private Optional<Role> roleInTable(Property property) {
    VariableElement field = property.field();
    Optional<Role.Scalar> scalar = scalar(property);
    if (field.getAnnotation(RowKey.class) != null) {
      if (scalar.isEmpty()) {
        return refuse(
            field, Problem.UNSUPPORTED_KEY, TypeName.get(property.type()), ScalarType.supported());
      }
      if (scalar.get().type() == ScalarType.DECIMAL && field.getAnnotation(Decimal.class) == null) {
        report.error(field, Problem.DECIMAL_KEY);
      }
      return Optional.of(new Role.Key(scalar.get()));
    }
    if (scalar.isPresent()) {
      Optional<String> family =
          familyOn(field)
              .or(() -> familyOf((TypeElement) requireNonNull(field.getEnclosingElement())))
              .or(() -> familyOf(root));
      return family.isEmpty()
          ? refuse(field, Problem.NO_FAMILY)
          : Optional.of(cell(family.get(), property, scalar.get()));
    }
    Optional<String> family = wholeFamily(property);
    return family.isEmpty() ? unsupported(property) : family(family.get(), property);
  }

  private Optional<Role> family(String name, Property property) {
    TypeElement type = Hierarchy.elementOf(property.type());
    onPart.accept(type);
    if (type.equals(root)) {
      return refuse(property.field(), Problem.RECURSIVE_FAMILY, type.getSimpleName());
    }
    if (Hierarchy.hasRowKey(type)
        || Hierarchy.holderOf(HBaseTable.class, type).isPresent()
        || Hierarchy.holderOf(NullStringLiteral.class, type).isPresent()) {
      return refuse(property.field(), Problem.KEY_IN_FAMILY, type.getSimpleName());
    }
    if (property.field().getAnnotation(Column.class) != null) {
      report.error(property.field(), Problem.COLUMN_ON_FAMILY, type.getSimpleName());
    }
    return shape(type, column -> roleInFamily(name, type, column))
        .map(shape -> new Role.WholeFamily(name, shape));
  }

  private Optional<Role> roleInFamily(String family, TypeElement owner, Property property) {
    VariableElement field = property.field();
    Optional<Role.Scalar> scalar = scalar(property);
    if (scalar.isPresent()) {
      if (field.getAnnotation(Family.class) != null) {
        report.error(field, Problem.FAMILY_IN_FAMILY, family);
      }
      return Optional.of(cell(family, property, scalar.get()));
    }
    if (!isUsersClass(property.type())) {
      return unsupported(property);
    }
    TypeElement nested = Hierarchy.elementOf(property.type());
    return nested.equals(owner) || nested.equals(root)
        ? refuse(field, Problem.RECURSIVE_FAMILY, owner.getSimpleName())
        : refuse(field, Problem.NESTED_FAMILY, family);
  }

  private Role cell(String family, Property property, Role.Scalar scalar) {
    Column column = property.field().getAnnotation(Column.class);
    String qualifier = column == null ? property.name() : column.value();
    if (!HBaseNames.isQualifier(qualifier)) {
      report.error(property.field(), Problem.ILLEGAL_QUALIFIER, Report.quote(qualifier));
    }
    return new Role.Cell(family, qualifier, scalar);
  }

  private Optional<Role.Scalar> scalar(Property property) {
    Optional<ScalarType> type = ScalarType.of(property.type());
    Decimal digits = property.field().getAnnotation(Decimal.class);
    if (digits == null) {
      return type.map(found -> new Role.Scalar(found, 0, 0));
    }
    if (!type.equals(Optional.of(ScalarType.DECIMAL))) {
      report.error(property.field(), Problem.DECIMAL_TYPE, TypeName.get(property.type()));
    } else if (digits.precision() < 1
        || digits.precision() > MAX_PRECISION
        || digits.scale() < 0
        || digits.scale() > digits.precision()) {
      report.error(property.field(), Problem.DECIMAL_RANGE, digits.precision(), digits.scale());
    }
    return type.map(found -> new Role.Scalar(found, digits.precision(), digits.scale()));
  }

  /** Returns the name of the family that a member is as a whole, if it is one. */
  private Optional<String> wholeFamily(Property property) {
    return isUsersClass(property.type())
        ? familyOn(property.field()).or(() -> familyOf(Hierarchy.elementOf(property.type())))
        : Optional.empty();
  }

  private Optional<String> familyOf(TypeElement type) {
    return Hierarchy.holderOf(Family.class, type).flatMap(this::familyOn);
  }

  private Optional<String> familyOn(Element element) {
    Optional<String> name =
        Optional.ofNullable(element.getAnnotation(Family.class)).map(Family::value);
    if (name.isPresent() && !HBaseNames.isFamily(name.get())) {
      report.error(element, Problem.ILLEGAL_FAMILY, Report.quote(name.get()));
    }
    return name;
  }

  /** The JDK's classes, such as Date or ArrayList, are unsupported values and never families. */
  private static boolean isUsersClass(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && Hierarchy.isConcrete(Hierarchy.elementOf(type))
        && !ClassName.get(Hierarchy.elementOf(type)).packageName().matches("javax?\\..*");
  }

  private Optional<Role> unsupported(Property property) {
    return refuse(
        property.field(),
        Problem.UNSUPPORTED_TYPE,
        TypeName.get(property.type()),
        ScalarType.supported());
  }

  private <T> Optional<T> refuse(Element subject, Problem problem, Object... arguments) {
    incomplete = true;
    report.error(subject, problem, arguments);
    return Optional.empty();
  }
}
