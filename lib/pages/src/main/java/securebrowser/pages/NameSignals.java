package securebrowser.pages;

import java.util.List;
import java.util.function.Predicate;

/**
 * Says whether a form that asks for a name, and no password, is the first step of a sign-in. Forms
 * for a reset or a newsletter have the same shape, so shape alone makes only a guess.
 */
record NameSignals(FieldGroup form, Predicate<Control> isCode) {
  Signal first() {
    Control name = form.main();
    SendButtons buttons = form.buttons();
    Topic names = Topic.ofNames(form.names());
    Topic heading = Topic.of(form.heading());
    Topic page =
        form.address() == Topic.NONE ? Topic.of(form.page().signs().title()) : form.address();

    if (buttons.sayAnotherTask() || buttons.first(NameSignals::asksToBeSentAPassword)) {
      return Signal.OTHER_BUTTON;
    }
    if (buttons.saySignIn() && (FieldRoles.namesUser(name) || buttons.first(Control::submits))) {
      return Signal.SIGN_IN_BUTTON;
    }
    if (form.asked().anyMatch(field -> !isCode.test(field) && !FieldRoles.isTenant(field))) {
      return Signal.MORE_FIELDS;
    }

    // Forms for a reset have autocomplete=username too, so what speaks against it comes first.
    if (names == Topic.ANOTHER_TASK) {
      return Signal.OTHER_NAMES;
    }
    if (heading == Topic.ANOTHER_TASK) {
      return Signal.OTHER_WORDS;
    }
    if (heading != Topic.SIGN_IN && form.pointsElsewhere(form.nearby().stream())) {
      return Signal.SIGN_IN_ELSEWHERE;
    }
    if (names == Topic.SIGN_IN) {
      return Signal.SIGN_IN_NAMES;
    }
    if (heading == Topic.NONE && page == Topic.ANOTHER_TASK) {
      return Signal.OTHER_WORDS;
    }
    if (name.completes("username")) {
      return Signal.AUTOCOMPLETE;
    }
    if (hidesOnlyAPassword()) {
      return Signal.PASSWORD_TO_COME;
    }
    if (FieldRoles.namesUser(name) && (page == Topic.SIGN_IN || speaksOfSigningIn())) {
      return Signal.SIGN_IN_WORDS;
    }
    return isAllThatThePageAsks() ? Signal.NOTHING_ELSE : Signal.NO_EVIDENCE;
  }

  /** "Get a new password", but not "Continue with a password". */
  private static boolean asksToBeSentAPassword(Control button) {
    return button.says(Keywords.PASSWORD)
        && !button.says(Keywords.GO)
        && !button.says(Keywords.SIGN_IN)
        && !SignInPhrases.USE_PASSWORD.in(button.label());
  }

  /** A word that also means to subscribe is not enough. */
  private boolean speaksOfSigningIn() {
    String words = form.heading() + " " + form.buttons().chosen().map(Control::label).orElse("");
    return Keywords.SIGN_IN.in(words) && !Keywords.SIGN_IN_OR_UP.in(words);
  }

  /** With a hidden name beside it, a hidden password field is another form's. */
  private boolean hidesOnlyAPassword() {
    List<Control> hidden =
        form.page().all().stream()
            .filter(field -> field.sharesFormWith(form.main()) && !field.facts().shown())
            .filter(field -> field.isMasked() || (field.isEntry() && FieldRoles.namesUser(field)))
            .toList();
    return form.main().inForm() && hidden.size() == 1 && hidden.get(0).isMasked();
  }

  private boolean isAllThatThePageAsks() {
    Survey page = form.page();
    return page.links().count() <= 1
        && page.all().stream().noneMatch(Control::isMasked)
        && !form.buttons().leadWithAnotherTask()
        && !form.pointsElsewhere(page.buttons());
  }
}
