package securebrowser.signin.teach;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.pages.ControlPurpose;

/** The selectors that may mark an account's page, the likeliest to last first. */
public final class SuccessSelectors {
  private static final int MAX_TRIES = 3;

  private SuccessSelectors() {}

  /** First those that no page of the sign-in showed, and then those that no form of it did. */
  public static List<String> of(Scene account, Scene stranger, TypedTexts entries) {
    Predicate<String> quotesASecret = entries.quotesASecret();
    List<String> own =
        Stream.concat(
                account.sights().stream()
                    .filter(sight -> !sight.takesEntry() && !sight.role().matches("alert|status"))
                    .sorted(Comparator.comparing(SuccessSelectors::rank))
                    .flatMap(sight -> Selectors.of(sight).stream().limit(1)),
                account.texts().stream()
                    .filter(Selectors::isText)
                    .sorted(Comparator.comparing(Selectors::hasDigit))
                    .map(Selectors::text))
            .filter(selector -> !quotesASecret.test(selector) && !stranger.matches(selector))
            .distinct()
            .sorted(Comparator.comparing(entries::quotesTheName))
            .toList();
    List<Act> acts = entries.recognised();
    return Stream.concat(
            unseen(own, acts),
            unseen(own, acts.stream().filter(act -> act.kind().isCredential()).toList()))
        .distinct()
        .toList();
  }

  private static Stream<String> unseen(List<String> selectors, List<Act> acts) {
    return selectors.stream()
        .filter(selector -> acts.stream().noneMatch(act -> act.scene().matches(selector)))
        .limit(MAX_TRIES);
  }

  private static int rank(ElementFacts sight) {
    if (ControlPurpose.ofButton(sight.words()) == ControlPurpose.SIGN_OUT && sight.invitesClick()) {
      return 0;
    }
    if (sight.label().isEmpty() || Selectors.hasDigit(sight.label())) {
      return 3;
    }
    return sight.tag().matches("a|button") ? 1 : 2;
  }
}
