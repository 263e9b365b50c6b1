package securebrowser.signin.teach;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.pages.ControlPurpose;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/**
 * The selectors that may mark an account's page, the most stable first. None goes by what the page
 * has to tell today, such as a headline or a count.
 */
public final class SuccessSelectors {
  private static final int MAX_TRIES = 3;
  private static final int MAX_WORDS = 3;
  private static final int MAX_LABEL = 30;
  // A script without spaces says as much in fewer characters.
  private static final Pattern DENSE =
      Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]");
  private static final int MAX_DENSE_LABEL = 10;
  // A link to one item of many has a number, a date or a title in its address.
  private static final Pattern ITEM = Pattern.compile("\\d|([-_]\\p{L}+){2}");

  private SuccessSelectors() {}

  /** A sign-out control, or a part of the site's own menus. */
  public static List<String> lasting(Scene account, Scene signedOut, TypedTexts typedTexts) {
    Stream<ElementFacts> menus =
        account.elements().stream()
            .filter(
                element ->
                    element.region().equals("menu") && element.invitesClick() && mayLast(element));
    Stream<ElementFacts> signOut = account.elements().stream().filter(SuccessSelectors::signsOut);
    return usable(
        Stream.concat(signOut, menus).flatMap(SuccessSelectors::selectorOf), signedOut, typedTexts);
  }

  /** For a page that has neither: those with no sign that they will change. */
  public static List<String> likely(Scene account, Scene signedOut, TypedTexts typedTexts) {
    Stream<String> elements =
        account.elements().stream()
            .filter(SuccessSelectors::mayLast)
            .sorted(Comparator.comparing(SuccessSelectors::rank))
            .flatMap(SuccessSelectors::selectorOf);
    Stream<String> texts =
        account.texts().stream()
            .filter(text -> Selectors.isText(text) && isCaption(text))
            .filter(
                text ->
                    account.elements().stream()
                        .noneMatch(element -> element.label().contains(text)))
            .map(Selectors::text);
    return usable(Stream.concat(elements, texts), signedOut, typedTexts);
  }

  /** First those that no page of the sign-in showed, and then those that no form of it did. */
  private static List<String> usable(
      Stream<String> selectors, Scene signedOut, TypedTexts typedTexts) {
    Predicate<String> quotesASecret = typedTexts.quotesASecret();
    List<String> own =
        selectors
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

  /** A control that counts something can still go by its id. */
  private static Stream<String> selectorOf(ElementFacts element) {
    return Selectors.of(element).stream()
        .filter(selector -> !Selectors.hasDigit(selector.replaceFirst("^h\\d", "")))
        .limit(1);
  }

  /** A headline can speak of signing out too. */
  private static boolean signsOut(ElementFacts element) {
    return ControlPurpose.ofButton(element.words()) == ControlPurpose.SIGN_OUT
        && element.invitesClick()
        && isShort(element.label());
  }

  private static boolean mayLast(ElementFacts element) {
    String path = element.attribute("href").replaceFirst("^\\w*:?//[^/]*", "");
    return !element.takesEntry()
        && !element.role().matches("alert|status")
        && !element.region().equals("content")
        && isShort(element.label())
        && !ITEM.matcher(path).find();
  }

  private static boolean isCaption(String text) {
    return isShort(text) && !Selectors.hasDigit(text);
  }

  private static boolean isShort(String text) {
    return text.split(" ", -1).length <= MAX_WORDS
        && text.length() <= (DENSE.matcher(text).find() ? MAX_DENSE_LABEL : MAX_LABEL);
  }

  private static int rank(ElementFacts element) {
    if (element.label().isEmpty() || Selectors.hasDigit(element.label())) {
      return 2;
    }
    return element.tag().matches("a|button") ? 0 : 1;
  }
}
