package securebrowser.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Secret;
import securebrowser.e2e.rig.Machine;

/** The boundaries between modules, the size of the keeper, and who may touch a secret. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("securebrowser");

  @Test
  void onlyTheseRevealASecret() {
    assertThat(CLASSES.get(Secret.class).getMethod("reveal").getAccessesToSelf())
        .map(access -> access.getOriginOwner().getSimpleName())
        .containsOnly(
            "OnePassword",
            "SecretFiles",
            "Totp",
            "Fingerprints",
            "SignInService",
            "GateService",
            "Typist",
            "Dialer",
            "Stores",
            "Pass",
            "CommandStore",
            "Harvest",
            "Attempt",
            "Filler",
            "Entries",
            "Explanation");
  }

  @ParameterizedTest
  @ValueSource(strings = {"keeper", "signin", "gate", "cli"})
  void noUsersCodeIsUsedByAnother(String module) {
    String own = "securebrowser." + module + "..";
    noClasses()
        .that()
        .resideOutsideOfPackage(own)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(own)
        .check(CLASSES);
  }

  @Test
  void keeperUsesOnlyJackson_andHasNoSocket() {
    noClasses()
        .that()
        .resideInAnyPackage("securebrowser.keeper..", "securebrowser.common..")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(
            "securebrowser.keeper..",
            "securebrowser.common..",
            "java..",
            "javax.crypto..",
            "com.fasterxml.jackson..",
            "org.jspecify..",
            "")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching("java\\..*Socket.*")
        .check(CLASSES);
  }

  /** Only code counts, so that the limit is no reason to cut a comment. */
  @Test
  void whatRunsAsTheSecretsUserStaysSmall() throws IOException {
    long lines = 0;
    for (String part :
        List.of(
            "keeper/src/main",
            "lib/common/src/main",
            "bin/common.sh",
            "bin/login",
            "bin/mcp-server",
            "bin/person",
            "bin/session.sh")) {
      try (Stream<Path> files = Files.walk(Machine.PROJECT.resolve(part))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          lines +=
              Files.readAllLines(file).stream()
                  .filter(line -> !line.matches("\\s*((/?\\*(?!\\))|//|#|import |package ).*)?"))
                  .count();
        }
      }
    }
    assertThat(lines).isBetween(1L, 3200L);
  }

  @Test
  void callersSideHoldsNoSecret() {
    noClasses()
        .that()
        .resideInAPackage("securebrowser.cli..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Secret.class)
        .check(CLASSES);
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
