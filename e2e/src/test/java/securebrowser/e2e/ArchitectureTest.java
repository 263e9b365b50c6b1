package securebrowser.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import securebrowser.common.Secret;

/** The boundaries between modules, and who may touch a secret. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("securebrowser");

  @Test
  void onlyTheseRevealASecret() {
    assertThat(CLASSES.get(Secret.class).getMethod("reveal").getAccessesToSelf())
        .map(access -> access.getOriginOwner().getSimpleName())
        .containsOnly("Typist", "OnePassword", "LocalStore", "Totp", "Dialer", "Harvest");
  }

  @Test
  void callersSideHasNoStoreAndNoPlaywright() {
    noClasses()
        .that()
        .resideInAPackage("securebrowser.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("securebrowser.login..", "securebrowser.gate..", "com.microsoft..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("securebrowser.cli..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Secret.class)
        .check(CLASSES);
  }

  @Test
  void privilegedSideKnowsNothingOfTheCallers() {
    noClasses()
        .that()
        .resideOutsideOfPackage("securebrowser.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("securebrowser.cli..", "picocli..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("securebrowser.gate..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.microsoft..", "securebrowser.login.page..", "securebrowser.login.viewer..")
        .check(CLASSES);
    slices().matching("securebrowser.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void privilegedCodeStartsChildrenInOnePlace() {
    noClasses()
        .that()
        .resideOutsideOfPackage("securebrowser.cli..")
        .and()
        .doNotHaveSimpleName("Subprocess")
        .should()
        .callConstructor(ProcessBuilder.class, List.class)
        .orShould()
        .callConstructor(ProcessBuilder.class, String[].class)
        .check(CLASSES);
  }
}
