package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Tags;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.annotation.Testable;
import securebrowser.e2e.rig.Machine;

/**
 * CI runs every test that the table of threats in docs/security.md names. An assumption cannot be
 * seen from here, so .ci/run fails if any test was skipped.
 */
class ThreatTableTest {
  private static final Pattern NAME =
      Pattern.compile("`(?:(?<module>[a-z/]+)/)?(?<type>\\w+Test)(?:\\.(?<method>\\w+…?))?`");
  private static final Map<String, JavaClasses> MODULES = new HashMap<>();

  @Test
  void eachThreatNamesTestsThatCiRuns() throws IOException {
    List<String> rows =
        Files.readAllLines(Machine.PROJECT.resolve("docs/security.md")).stream()
            .dropWhile(line -> !line.equals("## Threats"))
            .dropWhile(line -> !line.startsWith("|---"))
            .skip(1)
            .takeWhile(line -> line.startsWith("|"))
            .toList();
    assertThat(rows).isNotEmpty();
    Stream<String> names =
        rows.stream()
            .map(row -> row.replaceFirst(".*\\|(.*)\\|", "$1").strip())
            .flatMap(cell -> Stream.of(cell.split(", ")));
    assertThat(names.flatMap(name -> faultOf(name).map(fault -> name + " " + fault).stream()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', is no test's name",
    "`AbsentTest`, names no test",
    "`ReplyTest`, names no test",
    "`SignalsTest.absent…`, names no test",
    "`SignalsTest.loginThatSends`, names no test",
    "`SignalsTest.signIn`, names no test",
    "`SignalsTest`, is not run by CI",
    "`SignalsTest.loginThat…`, is not run by CI",
    "`LargeFilesTest.gigabyte…`, is not run by CI"
  })
  void nameThatGuardsNothingIsFound(String name, String fault) {
    assertThat(faultOf(name).orElseThrow()).startsWith(fault);
  }

  private static Optional<String> faultOf(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return Optional.of("is no test's name");
    }
    String methods = Optional.ofNullable(parts.group("method")).orElse("…").replace("…", ".*");
    Optional<JavaClass> type =
        testClassesOf(Optional.ofNullable(parts.group("module")).orElse("e2e")).stream()
            .filter(each -> each.getSimpleName().equals(parts.group("type")))
            .filter(each -> !each.getModifiers().contains(JavaModifier.ABSTRACT))
            .findFirst();
    List<JavaMethod> tests =
        type.stream()
            .flatMap(each -> each.getAllMethods().stream())
            .filter(method -> method.getName().matches(methods))
            .filter(method -> method.isMetaAnnotatedWith(Testable.class))
            .toList();
    if (tests.isEmpty()) {
      return Optional.of("names no test");
    }
    return tests.stream()
        .filter(test -> isLeftOut(type.orElseThrow(), test))
        .findFirst()
        .map(test -> "is not run by CI: " + test.getName());
  }

  private static boolean isLeftOut(JavaClass type, JavaMethod test) {
    return Stream.<JavaAnnotation<?>>concat(
            test.getAnnotations().stream(),
            type.getClassHierarchy().stream().flatMap(each -> each.getAnnotations().stream()))
        .map(JavaAnnotation::getRawType)
        // The only tag is "long", so any tag counts.
        .anyMatch(
            annotation ->
                Stream.of(Tag.class, Tags.class, Disabled.class)
                        .anyMatch(annotation::isEquivalentTo)
                    || annotation.getPackageName().equals("org.junit.jupiter.api.condition"));
  }

  /** Another module's tests are not on this class path, so they are read from its build. */
  private static JavaClasses testClassesOf(String module) {
    return MODULES.computeIfAbsent(
        module,
        any ->
            new ClassFileImporter()
                .importPath(Machine.PROJECT.resolve(module + "/target/test-classes")));
  }
}
