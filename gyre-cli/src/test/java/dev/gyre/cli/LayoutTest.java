package dev.gyre.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import dev.gyre.loop.Profile;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final JavaClasses GYRE = ArchitectureTest.GYRE;

  @Test
  void noPackagesFormACircle() {
    slices().matching("dev.gyre.(**)").should().beFreeOfCycles().check(GYRE);
  }

  /** Others may name {@code NODE24}, since it is the default. */
  @Test
  void onlyProfileTellsTheProfilesApart() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Profile.class)
        .should()
        .accessField(Profile.class, "NODE10")
        .orShould()
        .accessField(Profile.class, "BROWSER")
        .check(GYRE);
  }
}
