package securebrowser.pages;

import static securebrowser.pages.Signal.Meaning.LIKELY_SIGN_IN;
import static securebrowser.pages.Signal.Meaning.LOOK_ALIKE;
import static securebrowser.pages.Signal.Meaning.SIGN_IN;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What shows that a form is a sign-in, or only looks like one. The first signal that fits decides,
 * so their order is their rank: the form's button and the standard attributes, then words, and last
 * its shape, for a language that we lack.
 */
public enum Signal {
  SELECTED(SIGN_IN, "the site file names its field"),
  NEW_PASSWORD_LABEL(LOOK_ALIKE, "its label asks for a new password"),
  BUTTON_FOR_ANOTHER_TASK(LOOK_ALIKE, "its button is for something else"),
  BUTTON_SAYS_SIGN_IN(SIGN_IN, "its button says to sign in"),
  TWO_PASSWORDS(LOOK_ALIKE, "it has two password fields"),
  CURRENT_PASSWORD(SIGN_IN, "its field has autocomplete=current-password"),
  PERSONAL_DETAILS(LOOK_ALIKE, "it asks for more than a sign-in does"),
  FORGOT_OR_REMEMBER(SIGN_IN, "it offers to remember you, or help with a forgotten password"),
  NAMED_FOR_ANOTHER_TASK(LOOK_ALIKE, "the page's code names it for something else"),
  HEADING_FOR_ANOTHER_TASK(LOOK_ALIKE, "its heading is about something else"),
  WAY_BACK_TO_SIGN_IN(LOOK_ALIKE, "it asks for a name, and links back to the sign-in"),
  NAMED_SIGN_IN(SIGN_IN, "the page's code names it a sign-in"),
  PAGE_FOR_ANOTHER_TASK(LOOK_ALIKE, "the page is for something else"),
  USERNAME(SIGN_IN, "its field has autocomplete=username"),
  PASSWORD_TO_COME(SIGN_IN, "it holds a password field for the next step"),
  WORDS_SAY_SIGN_IN(
      LIKELY_SIGN_IN, "its button, its heading or the page's address speaks of signing in"),
  NEW_PASSWORD(LOOK_ALIKE, "its field has autocomplete=new-password"),
  TERMS(LOOK_ALIKE, "it asks you to agree to terms"),
  SIGN_IN_ELSEWHERE(LOOK_ALIKE, "it points elsewhere for the sign-in"),
  MAY_SAY_SIGN_IN(LIKELY_SIGN_IN, "its button or its heading may mean to sign in"),
  NAME_AND_PASSWORD(SIGN_IN, "it asks for a password and at most a name"),
  ALL_THAT_IS_ASKED(Meaning.GUESS, "the page asks for nothing else"),
  NO_EVIDENCE(LOOK_ALIKE, "nothing shows it to be a sign-in");

  enum Meaning {
    SIGN_IN,
    /** Enough for a form with a password. A lone text field may lie under any words. */
    LIKELY_SIGN_IN,
    /** It is filled in only once nothing better has turned up. */
    GUESS,
    LOOK_ALIKE
  }

  private final Meaning meaning;
  private final String words;

  Signal(Meaning meaning, String words) {
    this.meaning = meaning;
    this.words = words;
  }

  /** {@code selected} says whether the site file names a control of the form. */
  static Signal of(FieldGroup form, boolean selected, Predicate<Control> isCode) {
    return selected
        ? SELECTED
        : Stream.of(values()).filter(signal -> signal.fits(form, isCode)).findFirst().orElseThrow();
  }

  Meaning meaning() {
    return meaning;
  }

  /** The reason, as {@code --explain} prints it. */
  public String words() {
    return words;
  }

  boolean goesByShape() {
    return compareTo(NAME_AND_PASSWORD) >= 0;
  }

  public boolean isAGuess() {
    return meaning == Meaning.GUESS;
  }

  private boolean fits(FieldGroup form, Predicate<Control> isCode) {
    Control field = form.main();
    boolean password = field.isMasked();
    SendButtons buttons = form.buttons();
    Topic heading = Topic.of(form.heading());
    long others = countOthers(form, isCode);
    return switch (this) {
      case SELECTED -> false;
      case NEW_PASSWORD_LABEL ->
          password && Fields.saysNewPassword(field) && !isOnlyCalledNew(form);
      case BUTTON_FOR_ANOTHER_TASK -> buttons.sayAnotherTask();
      case BUTTON_SAYS_SIGN_IN ->
          buttons.saySignIn(password)
              && (password || Fields.namesUser(field) || buttons.first(Control::submits));
      case TWO_PASSWORDS -> form.others().anyMatch(it -> it.isMasked() && !isCode.test(it));
      // A dialog that asks "Delete your account?" wants the current password too.
      case CURRENT_PASSWORD ->
          field.completes("current-password")
              && !(field.facts().overlay() && heading == Topic.ANOTHER_TASK);
      case PERSONAL_DETAILS ->
          others > (password ? 2 : 1) || form.others().anyMatch(Fields::isPersonal);
      case FORGOT_OR_REMEMBER -> password && others <= 2 && offersForgotOrRemember(form);
      case NAMED_FOR_ANOTHER_TASK -> Topic.ofNames(form.names()) == Topic.ANOTHER_TASK;
      case HEADING_FOR_ANOTHER_TASK -> heading == Topic.ANOTHER_TASK;
      case WAY_BACK_TO_SIGN_IN ->
          !password && heading != Topic.SIGN_IN && pointsElsewhere(form, form.nearby().stream());
      case NAMED_SIGN_IN -> Topic.ofNames(form.names()) == Topic.SIGN_IN;
      case PAGE_FOR_ANOTHER_TASK ->
          heading == Topic.NONE && topicOfPage(form) == Topic.ANOTHER_TASK;
      case USERNAME -> !password && field.completes("username");
      case PASSWORD_TO_COME -> !password && hidesOnlyAPassword(form);
      case WORDS_SAY_SIGN_IN ->
          (password || Fields.namesUser(field))
              && (heading == Topic.SIGN_IN
                  || topicOfPage(form) == Topic.SIGN_IN
                  || buttons.first(Signal::signsInAndMore));
      case NEW_PASSWORD -> field.completes("new-password");
      case TERMS -> asksForConsent(form);
      case SIGN_IN_ELSEWHERE ->
          buttons.leadWithAnotherTask() || pointsElsewhere(form, form.page().buttons());
      case MAY_SAY_SIGN_IN ->
          (password ? others == 1 : others == 0 && Fields.namesUser(field))
              && Stream.concat(
                      Stream.of(form.heading()), buttons.chosen().map(Control::label).stream())
                  .anyMatch(
                      words ->
                          Keywords.SIGN_IN.in(words)
                              && (password || !Keywords.SIGN_IN_OR_UP.in(words)));
      case NAME_AND_PASSWORD ->
          password
              && hasPlainButton(form)
              && (others == 1 || (others == 0 && form.page().hasFewLinks()));
      case ALL_THAT_IS_ASKED ->
          password
              ? form.page().hasFewLinks()
                  && others == 2
                  && form.others().filter(Fields::isLikeAName).count() < 2
              : others == 0
                  && form.page().links().count() <= 1
                  && form.page().all().stream().noneMatch(Control::isMasked);
      case NO_EVIDENCE -> true;
    };
  }

  /** "Agree and log in", or "Log in to comment". */
  private static boolean signsInAndMore(Control button) {
    return button.says(Keywords.SIGN_IN)
        && !button.says(Keywords.SIGN_IN_OR_UP)
        && !button.says(Keywords.SIGN_UP)
        && button.topic() == Topic.EITHER;
  }

  /** How much else it asks for. Either will do of "Member number" and "Card number". */
  private static long countOthers(FieldGroup form, Predicate<Control> isCode) {
    List<Control> asked = form.others().filter(isCode.negate()).filter(Signal::isAskedFor).toList();
    boolean numbers = asked.stream().allMatch(field -> field.says(Keywords.ACCOUNT_NUMBER));
    return numbers ? Math.min(1, asked.size()) : asked.size();
  }

  private static boolean isAskedFor(Control field) {
    return !Fields.saysSearch(field)
        && !Fields.standsInForPassword(field)
        && !field.isCaptcha()
        && !Fields.isOptional(field)
        && (!field.facts().filled() || Fields.isLikeAName(field));
  }

  /** Some sign-ins name their field so, to keep a browser from filling it in. */
  private static boolean isOnlyCalledNew(FieldGroup form) {
    return form.buttons().saySignIn(true) && !form.main().says(Keywords.NEW_PASSWORD);
  }

  private static boolean offersForgotOrRemember(FieldGroup form) {
    return form.nearby().stream().anyMatch(link -> link.says(Keywords.FORGOT))
        || form.fields().stream().anyMatch(it -> it.isTick() && Keywords.REMEMBER.in(it.words()));
  }

  /** The title counts only for a name, since a page with a sign-in box can be about anything. */
  private static Topic topicOfPage(FieldGroup form) {
    Survey page = form.page();
    boolean alone = page.fields().filter(Control::isMasked).allMatch(form.fields()::contains);
    Topic address = alone ? Topic.ofNames(Survey.topicalPartOf(page.url())) : Topic.NONE;
    return address != Topic.NONE || form.main().isMasked()
        ? address
        : Topic.of(page.signs().title());
  }

  private static boolean hidesOnlyAPassword(FieldGroup form) {
    Control name = form.main();
    Stream<Control> hidden =
        form.page().all().stream()
            .filter(it -> it.sharesFormWith(name) && it.isEntry() && !it.facts().shown());
    return name.inForm()
        && hidden
            .filter(it -> it.isMasked() || Fields.namesUser(it))
            .map(Control::isMasked)
            .toList()
            .equals(List.of(true));
  }

  private static boolean asksForConsent(FieldGroup form) {
    return form.fields().stream()
            .filter(Control::isTick)
            .anyMatch(
                tick ->
                    tick.facts().required()
                        || Keywords.ACCEPT.in(tick.words())
                        || SignInPhrases.TERMS.in(tick.words()))
        || form.nearby().stream()
            .anyMatch(
                it -> it.inForm() && it.isLink() && SignInPhrases.TERMS.in(it.facts().text()));
  }

  /** A sign-in links to the sign-up, and the other forms link to the sign-in. */
  private static boolean pointsElsewhere(FieldGroup form, Stream<Control> links) {
    return form.nearby().stream().noneMatch(link -> Keywords.SIGN_UP.in(link.words()))
        && links
            .filter(
                link ->
                    link.leadsAway() && !link.says(Keywords.PROVIDER) && !link.isProviderButton())
            .filter(link -> !link.facts().inContent() || form.nearby().contains(link))
            .filter(link -> !Survey.pathOf(link.facts().link()).equals(form.page().path()))
            .anyMatch(
                link ->
                    Keywords.SIGN_IN.isAllOf(link.facts().text())
                        || Topic.ofNames(Survey.pathOf(link.facts().link())) == Topic.SIGN_IN);
  }

  /** Where we know the language, a button with words of its own is for a task of its own. */
  private static boolean hasPlainButton(FieldGroup form) {
    return !form.main().says(Keywords.PASSWORD)
        || form.buttons().all().stream()
            .noneMatch(
                button ->
                    button.says(Keywords.OTHER_TASK)
                        || (button.facts().text().strip().contains(" ")
                            && button.topic() == Topic.NONE
                            && !button.says(Keywords.GO)));
  }
}
