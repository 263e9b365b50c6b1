package securebrowser.signin.teach;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.pages.ControlPurpose;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/** The selectors that may mark an account's page, the most stable first. */
public final class SuccessSelectors {
  private static final int MAX_TRIES = 3;

  private SuccessSelectors() {}

  /** First those that no page of the sign-in showed, and then those that no form of it did. */
  public static List<String> of(Scene account, Scene signedOut, TypedTexts typedTexts) {
    Predicate<String> quotesASecret = typedTexts.quotesASecret();
    List<String> own =
        Stream.concat(
                account.elements().stream()
                    .filter(
                        element -> !element.takesEntry() && !element.role().matches("alert|status"))
                    .sorted(Comparator.comparing(SuccessSelectors::rank))
                    .flatMap(element -> Selectors.of(element).stream().limit(1)),
                account.texts().stream()
                    .filter(Selectors::isText)
                    .sorted(Comparator.comparing(Selectors::hasDigit))
                    .map(Selectors::text))
            .filter(selector -> !quotesASecret.test(selector) && !signedOut.matches(selector))
            .distinct()
            .sorted(typedTexts.nameLast())
            .toList();
    List<Act> acts = typedTexts.recognised();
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

  private static int rank(ElementFacts element) {
    if (ControlPurpose.ofButton(element.words()) == ControlPurpose.SIGN_OUT
        && element.invitesClick()) {
      return 0;
    }
    if (element.label().isEmpty() || Selectors.hasDigit(element.label())) {
      return 3;
    }
    return element.tag().matches("a|button") ? 1 : 2;
  }
}
