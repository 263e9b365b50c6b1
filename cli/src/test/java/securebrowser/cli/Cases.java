package securebrowser.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import securebrowser.common.Failure;
import securebrowser.config.Resources;

/**
 * Cases in a text file. Each starts with a line {@code == name}, and has an input, a line {@code
 * --} and the output. A refusal's output is {@code ! } and its message.
 */
public final class Cases {
  private Cases() {}

  public static Stream<DynamicTest> in(Class<?> test, String file, UnaryOperator<String> subject) {
    // What precedes the first case describes the file.
    return Stream.of(Resources.text(test, file).split("(?m)^== ", -1))
        .skip(1)
        .map(text -> of(text, subject));
  }

  private static DynamicTest of(String text, UnaryOperator<String> subject) {
    String[] nameAndRest = text.split("\n", 2);
    String[] sides = nameAndRest[1].split("(?m)^--\n", 2);
    return DynamicTest.dynamicTest(
        nameAndRest[0],
        () ->
            assertThat(outcome(subject, sides[0]).stripTrailing())
                .as(nameAndRest[0])
                .isEqualTo(sides[1].stripTrailing()));
  }

  private static String outcome(UnaryOperator<String> subject, String input) {
    try {
      return subject.apply(input);
    } catch (Failure e) {
      return "! " + e.getMessage();
    }
  }
}
