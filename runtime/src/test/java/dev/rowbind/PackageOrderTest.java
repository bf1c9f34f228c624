package dev.rowbind;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each package imports only those below it, and only as much of HBase and Flink as its job takes.
 */
class PackageOrderTest {
  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.rowbind");

  @ParameterizedTest(name = "{0} does without {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      schema | dev.rowbind.client dev.rowbind.sink dev.rowbind.lookup dev.rowbind.source dev.rowbind.sql
      schema | org.apache.hadoop.hbase.client org.apache.flink.streaming org.apache.flink.table
      client | dev.rowbind.sink dev.rowbind.lookup dev.rowbind.source dev.rowbind.sql org.apache.flink.table
      sink   | dev.rowbind.lookup dev.rowbind.source dev.rowbind.sql org.apache.flink.table
      lookup | dev.rowbind.sink dev.rowbind.source dev.rowbind.sql org.apache.flink.table org.apache.hadoop.hbase.client
      source | dev.rowbind.sink dev.rowbind.lookup dev.rowbind.sql org.apache.flink.table org.apache.hadoop.hbase.client
      """)
  void holds(String own, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage("dev.rowbind." + own + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(forbidden.split(" ", 0)).map(name -> name + "..").toArray(String[]::new))
        .check(RUNTIME);
  }
}
