package securebrowser.pages;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a site says of a secret, when it shows the form again.
 *
 * @param message what the page says now and did not say before; or empty
 */
public record FormFeedback(Kind kind, String message) {
  private static final List<Integer> REFUSING = List.of(400, 401, 403, 422);

  /** Only the first two blame what was sent. */
  public enum Kind {
    REFUSED_IN_WORDS,
    REFUSED,
    OTHER_CAUSE,
    SILENT
  }

  public static FormFeedback of(Survey before, Survey after) {
    Set<String> known =
        Stream.concat(before.lines(), before.signs().alerts().stream().flatMap(String::lines))
            .map(FormFeedback::withoutNumbers)
            .collect(toSet());
    // A standing text is no answer, even if it has only now been painted red.
    Predicate<String> isNew = line -> !line.isBlank() && !known.contains(withoutNumbers(line));
    List<String> alerts =
        after.signs().alerts().stream()
            .flatMap(String::lines)
            .map(String::strip)
            .filter(isNew)
            .toList();
    Set<String> links = after.buttons().map(link -> link.facts().text().strip()).collect(toSet());
    List<String> news =
        Stream.concat(
                alerts.stream(), after.lines().filter(isNew).filter(line -> !links.contains(line)))
            .limit(50)
            .toList();
    Optional<String> blame = news.stream().filter(SignInPhrases.BLAMES_SECRET::in).findFirst();
    if (blame.isPresent()) {
      return new FormFeedback(Kind.REFUSED_IN_WORDS, blame.get());
    }
    int status = after.load().outcome();
    Optional<String> cause =
        news.stream()
            .filter(
                line ->
                    Stream.of(
                            SignInPhrases.OTHER_CAUSE,
                            SignInPhrases.LEFT_EMPTY,
                            SignInPhrases.APPROVAL,
                            SignInPhrases.CODE_WAS_SENT,
                            SignInPhrases.PASSWORD_DUE,
                            SignInPhrases.TERMS)
                        .anyMatch(words -> words.in(line)))
            .findFirst();
    String first = cause.or(() -> news.stream().findFirst()).orElse("");
    if (cause.isPresent() || (status >= 400 && !REFUSING.contains(status))) {
      return new FormFeedback(Kind.OTHER_CAUSE, first);
    }
    Optional<String> refusal = news.stream().filter(SignInPhrases.REFUSAL::in).findFirst();
    if (refusal.isPresent()) {
      return new FormFeedback(Kind.REFUSED_IN_WORDS, refusal.get());
    }
    return new FormFeedback(!alerts.isEmpty() || status >= 400 ? Kind.REFUSED : Kind.SILENT, first);
  }

  /** Whether the message is about a code, and not about the password. */
  public boolean speaksOfACode() {
    return (Keywords.SOME_CODE.in(message) || Keywords.SECOND_FACTOR.in(message))
        && !Keywords.PASSWORD.in(message)
        && !SignInPhrases.BLAMES_SECRET.in(message);
  }

  public boolean isRefusal() {
    return kind == Kind.REFUSED_IN_WORDS || kind == Kind.REFUSED;
  }

  /** Servers that end TLS themselves say this in a page, and not in the handshake. */
  public static boolean wantsClientCertificate(Survey survey) {
    return survey.load().status() >= 400 && SignInPhrases.CLIENT_CERTIFICATE.in(survey.text());
  }

  /** A clock or a counter changes by itself. */
  private static String withoutNumbers(String line) {
    return line.strip().replaceAll("\\d+", "");
  }
}
