package dev.gyre.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
}
