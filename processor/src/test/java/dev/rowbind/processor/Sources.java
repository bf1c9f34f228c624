package dev.rowbind.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Compiles snippets with the processor. A snippet's first line is line 1 of its file. */
final class Sources {
  private static final String IMPORTS =
      "import dev.rowbind.annotations.*; import java.math.*; import java.time.*; import java.util.*; ";

  private Sources() {}

  static JavaFileObject file(String name, String code) {
    int dot = name.lastIndexOf('.');
    String header = dot < 0 ? "" : "package " + name.substring(0, dot) + "; ";
    return JavaFileObjects.forSourceString(name, header + IMPORTS + code);
  }

  static Compiler compiler(Processor... others) {
    return Compiler.javac()
        .withProcessors(
            Stream.concat(Stream.of(new RowbindProcessor()), Stream.of(others)).toList())
        .withOptions("-Xlint:all,-processing,-classfile,-path,-auxiliaryclass", "-Werror");
  }

  static Compilation compile(String code) {
    return compiler().compile(file("shop.A", code));
  }

  /** Returns each error as its line and its message. */
  static List<String> errors(Compilation compilation) {
    return compilation.errors().stream().map(Sources::describe).toList();
  }

  static String describe(Diagnostic<?> diagnostic) {
    return diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT);
  }

  static String generated(Compilation compilation, String name) {
    assertThat(errors(compilation)).isEmpty();
    try {
      return compilation.generatedSourceFile(name).orElseThrow().getCharContent(false).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Compiles a library without the processor, and returns a compiler that has it on its classpath.
   */
  static Compiler withLibrary(Path folder, JavaFileObject... library) throws IOException {
    for (JavaFileObject output :
        Compiler.javac().withOptions("-proc:none").compile(library).generatedFiles()) {
      Path file = folder.resolve(output.getName().replace("/CLASS_OUTPUT/", ""));
      Files.createDirectories(file.getParent());
      try (InputStream in = output.openInputStream()) {
        Files.copy(in, file);
      }
    }
    return compiler()
        .withClasspath(
            Stream.concat(
                    Stream.of(folder.toString()),
                    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)))
                .map(File::new)
                .toList());
  }
}
