package securebrowser.gate.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.gate.Fixtures;

class SearchTest {
  private static final Future<?> NEVER = new CompletableFuture<>();
  // Only so that a search which does not stop fails its test.
  private static final Duration HANG = Duration.ofSeconds(20);
  private static final List<String> PIECES =
      List.of(
          "a",
          "b",
          ".",
          "(",
          ")",
          "(?:",
          "(?=",
          "(?<!",
          "(?>",
          "(?i)",
          "(?x)",
          "|",
          "*",
          "+",
          "?",
          "{2}",
          "{0,1}",
          "[",
          "]",
          "^",
          "$",
          "\\",
          "\\1",
          "\\b",
          "\\Qa|\\E",
          " ",
          "#");

  record Case(String regex, List<String> finds, List<String> misses, Optional<String> spinsOn) {}

  @TestFactory
  Stream<DynamicTest> searches() {
    return Fixtures.cases(
        getClass(),
        "searches.json",
        Case.class,
        row -> {
          if (row.spinsOn().isPresent()) {
            assertTimeoutPreemptively(
                HANG,
                () ->
                    assertThatThrownBy(
                            () ->
                                new Search(row.regex())
                                    .start(NEVER, Duration.ofMillis(20))
                                    .test(row.spinsOn().get()))
                        .hasMessageContaining("too costly"));
          } else {
            Predicate<String> search = new Search(row.regex()).start(NEVER);
            assertThat(row.finds()).allMatch(search);
            assertThat(row.misses()).noneMatch(search);
          }
        });
  }

  @Test
  void cancellationStopsAMatch() {
    Predicate<String> search =
        new Search("(|)".repeat(60) + "(?!)")
            .start(CompletableFuture.completedFuture(true), Duration.ofDays(1));
    assertTimeoutPreemptively(
        HANG, () -> assertThatThrownBy(() -> search.test("")).hasMessageContaining("cancelled"));
  }

  @Test
  void stackOverflowIsAnError() {
    assertThatThrownBy(() -> new Search("(a|b)*c").start(NEVER).test("ab".repeat(200_000)))
        .hasMessageContaining("too costly");
  }

  @Property(seed = "13", tries = 1000)
  void patternMeansWhatItMeansInJava(@ForAll Random random) {
    String regex =
        random
            .ints(1 + random.nextInt(7), 0, PIECES.size())
            .mapToObj(PIECES::get)
            .collect(joining());
    Predicate<String> plain;
    try {
      plain = Pattern.compile(regex).asPredicate();
    } catch (PatternSyntaxException e) {
      assertThatThrownBy(() -> new Search(regex)).hasMessageContaining(e.getDescription());
      return;
    }
    Predicate<String> search = new Search(regex).start(NEVER);
    for (String text : List.of("", "a", "b", "aa", "Ab", "ba a", "a|", "(?=)", "#")) {
      assertThat(search.test(text)).as("%s on %s", regex, text).isEqualTo(plain.test(text));
    }
  }
}
