package dev.gyre.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String THESE_TESTS =
      ArchitectureTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  static final JavaClasses GYRE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .withImportOption(location -> !location.contains(THESE_TESTS))
          .importPackages("dev.gyre");

  @Test
  void modulesDependOnlyOnTheLoopAndOnlyTheCommandOnThem() {
    var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module : new String[] {"loop", "cli", "linux", "sim", "trace", "node"}) {
      modules = modules.layer(module).definedBy("dev.gyre." + module + "..");
    }
    for (String module : new String[] {"linux", "sim", "trace", "node"}) {
      modules = modules.whereLayer(module).mayOnlyBeAccessedByLayers("cli");
    }
    modules.whereLayer("cli").mayNotBeAccessedByAnyLayer().check(GYRE);
  }

  @Test
  void onePackageKnowsGraalJs() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gyre.engine.graal")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.oracle..", "org.graalvm..")
        .check(GYRE);
  }

  @Test
  void nothingUsesAnEngineButThroughThePort() {
    for (String engine : List.of("dev.gyre.engine.graal", "dev.gyre.engine.v8")) {
      noClasses()
          .that()
          .resideOutsideOfPackage(engine)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(engine)
          .check(GYRE);
    }
  }

  @Test
  void thePortAndItsEnginesKnowNothingOfTheRest() {
    noClasses()
        .that()
        .resideInAPackage("dev.gyre.engine..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.gyre..").and(not(resideInAPackage("dev.gyre.engine.."))))
        .check(GYRE);
  }

  /** Only the command's help may, since users choose by name. */
  @Test
  void noOtherSourceNamesGraalJs() throws IOException {
    for (String module : List.of("loop", "linux", "sim", "trace", "engine", "node")) {
      try (Stream<Path> files = Files.walk(Path.of("../gyre-" + module, "src/main"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          assertThat(Files.readString(file, ISO_8859_1))
              .as("%s", file)
              .doesNotContainPattern("(?i)graal|truffle");
        }
      }
    }
  }
}
