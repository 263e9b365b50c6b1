package securebrowser.gate.mask;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A new way to a page's raw text has to be added here, where a reviewer sees it. */
class PageTextTest {
  @Test
  void onlyUnmaskedGivesOutTheText() {
    assertThat(PageText.class.getFields())
        .extracting(field -> field.getName())
        .containsOnly("EMPTY");
    assertThat(PageText.class.getDeclaredMethods())
        .filteredOn(method -> Modifier.isPublic(method.getModifiers()))
        .extracting(PageTextTest::signature)
        .containsExactlyInAnyOrder(
            "PageText of(String)",
            "PageText format(String, Object[])",
            "PageText lines(List<PageText>)",
            "PageText strip()",
            "PageText withUnixLineEnds()",
            "Optional<PageText> origin()",
            "Optional<PageText> path()",
            "Optional<PageText> address()",
            "boolean isEmpty()",
            "boolean is(String)",
            "boolean contains(PageText)",
            "boolean contains(String)",
            "boolean startsWith(String)",
            "boolean has(Pattern)",
            "boolean isSamePage(PageText)",
            "boolean isOn(Collection<Origin>)",
            "int length()",
            "String unmasked()");
  }

  @Test
  void onlyTheseReadTheTextUnmasked() throws IOException {
    Pattern call = Pattern.compile("(\\.|::)unmasked\\b");
    List<String> callers = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (call.matcher(Files.readString(file)).find()) {
          callers.add(file.getFileName().toString().replace(".java", ""));
        }
      }
    }
    assertThat(callers)
        .containsOnly(
            "SignInPages", "Surveys", "NavigationHistory", "Departures", "RunningBrowser", "Notes");
  }

  private static String signature(Method method) {
    String parameters =
        Stream.of(method.getGenericParameterTypes())
            .map(type -> type.getTypeName())
            .collect(joining(", "));
    return "%s %s(%s)"
        .formatted(method.getGenericReturnType().getTypeName(), method.getName(), parameters)
        .replaceAll("\\w+\\.", "");
  }
}
