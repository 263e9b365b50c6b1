package securebrowser.pages;

import java.util.List;
import java.util.function.Predicate;

/**
 * Says whether a form with a password field is a sign-in. Its button and the standard attributes
 * come first, then its words, and last its shape, for a language that we lack.
 *
 * @param asked the fields that it wants filled in, apart from the password and a code
 */
record PasswordSignals(FieldGroup form, List<Control> asked) {
  static Signal of(FieldGroup form, Predicate<Control> isCode) {
    List<Control> asked =
        form.asked()
            .filter(isCode.negate())
            .filter(field -> !field.facts().filled() || FieldRoles.isLikeAName(field))
            .toList();
    return new PasswordSignals(form, asked).first();
  }

  private Signal first() {
    Control password = form.main();
    SendButtons buttons = form.buttons();
    Topic names = Topic.ofNames(form.names());
    Topic heading = Topic.of(form.heading());

    if (password.says(Keywords.NEW_PASSWORD)) {
      return Signal.NEW_PASSWORD;
    }
    if (buttons.sayAnotherTask() && !signInButtonComesLater()) {
      return Signal.OTHER_BUTTON;
    }
    if (buttons.saySignIn(Keywords.RESET)) {
      return Signal.SIGN_IN_BUTTON;
    }
    if (FieldRoles.saysNewPassword(password) || asked.stream().anyMatch(Control::isMasked)) {
      return Signal.NEW_PASSWORD;
    }
    // A dialog that asks "Delete your account?" wants the current password too.
    if (password.completes("current-password")
        && !(password.facts().overlay() && heading == Topic.ANOTHER_TASK)) {
      return Signal.AUTOCOMPLETE;
    }
    if (count() > 2
        || (form.others().count() > 1 && form.others().anyMatch(FieldRoles::isPersonal))) {
      return Signal.MORE_FIELDS;
    }

    if (offersHelpIfForgotten()) {
      return Signal.FORGOT_LINK;
    }
    if (names == Topic.ANOTHER_TASK) {
      return Signal.OTHER_NAMES;
    }
    if (heading == Topic.ANOTHER_TASK) {
      return Signal.OTHER_WORDS;
    }
    if (form.fields().stream().anyMatch(it -> it.isTick() && Keywords.REMEMBER.in(it.words()))) {
      return Signal.REMEMBER_ME;
    }
    if (names == Topic.SIGN_IN && !guardsOnlyAPage()) {
      return Signal.SIGN_IN_NAMES;
    }
    if (heading == Topic.NONE && form.address() == Topic.ANOTHER_TASK) {
      return Signal.OTHER_WORDS;
    }
    if (heading == Topic.SIGN_IN || form.address() == Topic.SIGN_IN || signsInAndMore()) {
      return Signal.SIGN_IN_WORDS;
    }
    return byShape();
  }

  private Signal byShape() {
    // Sign-ins say this too, to keep a browser from filling them in, so it ranks below words.
    if (form.main().completes("new-password")) {
      return Signal.NEW_PASSWORD;
    }
    if (asksForConsent()) {
      return Signal.TERMS;
    }
    if (form.buttons().leadWithAnotherTask() || form.pointsElsewhere(form.page().buttons())) {
      return Signal.SIGN_IN_ELSEWHERE;
    }
    boolean alone = form.page().hasFewLinks();
    if (hasPlainButton() && (count() == 1 || (count() == 0 && alone && !guardsOnlyAPage()))) {
      return Signal.SHAPE;
    }
    // A name and an email address make a sign-up. Any other field is asked about, and not left out.
    return alone && count() == 2 && !asked.stream().allMatch(FieldRoles::isLikeAName)
        ? Signal.NOTHING_ELSE
        : Signal.NO_EVIDENCE;
  }

  /** Either will do of "Member number" and "Card number", so they count as one. */
  private int count() {
    boolean numbers = asked.stream().allMatch(field -> field.says(Keywords.ACCOUNT_NUMBER));
    return numbers ? Math.min(1, asked.size()) : asked.size();
  }

  /** A sign-in's step for the password is alone on its page. That of a locked post is not. */
  private boolean guardsOnlyAPage() {
    return form.others().findAny().isEmpty()
        && form.page().fields().anyMatch(field -> field.isText() && !form.fields().contains(field));
  }

  /** After a row such as "Forgot it? Sign up", which no sign-up has. */
  private boolean signInButtonComesLater() {
    return offersHelpIfForgotten()
        && form.buttons().chosen().filter(button -> button.topic() == Topic.SIGN_IN).isPresent();
  }

  private boolean offersHelpIfForgotten() {
    return form.nearby().stream().anyMatch(link -> link.says(Keywords.FORGOT));
  }

  /** "Agree and log in", or "Log in to comment". */
  private boolean signsInAndMore() {
    return form.buttons()
        .first(
            button ->
                button.topic() == Topic.EITHER
                    && !button.says(Keywords.SIGN_IN_OR_UP)
                    && !button.says(Keywords.SIGN_UP));
  }

  private boolean asksForConsent() {
    return form.fields().stream().filter(Control::isTick).anyMatch(PasswordSignals::isConsent)
        || form.nearby().stream()
            .anyMatch(it -> it.inForm() && it.isLink() && SignInPhrases.TERMS.in(it.label()));
  }

  private static boolean isConsent(Control tick) {
    return tick.facts().required()
        || Keywords.ACCEPT.in(tick.words())
        || SignInPhrases.TERMS.in(tick.words());
  }

  /** Where we know the language, a button with words of its own is for a task of its own. */
  private boolean hasPlainButton() {
    boolean known = form.fields().stream().anyMatch(field -> field.says(Keywords.PASSWORD));
    return !known
        || form.buttons().includeSignIn()
        || form.buttons().all().stream().noneMatch(PasswordSignals::namesATask);
  }

  private static boolean namesATask(Control button) {
    return button.says(Keywords.OTHER_TASK)
        || (button.label().contains(" ")
            && !button.isBlank()
            && button.topic() == Topic.NONE
            && !button.says(Keywords.GO));
  }
}
