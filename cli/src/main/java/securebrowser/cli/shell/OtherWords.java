package securebrowser.cli.shell;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.Arguments;
import securebrowser.common.Text;
import securebrowser.config.Resources;

/** Answers a command of another browser tool with the nearest thing that we have. */
public final class OtherWords {
  private record Phrase(String command, Optional<String> word, String advice) {
    boolean matches(String given, List<String> rest) {
      return (command.equals("*") || command.equals(given))
          && word.map(rest::contains).orElse(true);
    }
  }

  private OtherWords() {}

  /** For a line that we cannot run. Its first word is the command. */
  public static Optional<Arguments.Wrong> answer(List<String> line) {
    if (line.isEmpty()) {
      return Optional.empty();
    }
    String command = line.get(0).replaceFirst("^(browser|secure)_", "");
    List<String> rest =
        line.stream()
            .skip(1)
            .takeWhile(word -> !word.equals("--"))
            .map(word -> word.split("=", 2)[0])
            .toList();
    return phrases()
        .filter(phrase -> phrase.matches(command, rest))
        .findFirst()
        .map(
            phrase -> {
              String said = line.get(0) + phrase.word().map(word -> " " + word).orElse("");
              return new Arguments.Wrong(
                  "there is no " + Text.quote(said) + " here; " + phrase.advice());
            });
  }

  private static Stream<Phrase> phrases() {
    return Resources.text(OtherWords.class, "other-words.txt")
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> line.split(": ", 2))
        .flatMap(
            sides ->
                Stream.of(sides[0].split(", ", -1))
                    .map(phrase -> phrase.split(" ", 2))
                    .map(
                        words ->
                            new Phrase(words[0], Stream.of(words).skip(1).findFirst(), sides[1])));
  }
}
