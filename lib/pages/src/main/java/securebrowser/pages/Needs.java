package securebrowser.pages;

import java.util.List;
import java.util.Optional;

/**
 * Recognises the steps that need a person. An account has the same fields on its settings pages, so
 * a page that offers to sign out must also say what it wants, or have been reached by a redirect.
 */
final class Needs {
  private final Survey survey;
  private final FormFinder forms;
  private final String prose;
  private final boolean imposed;

  Needs(FormFinder forms) {
    this.forms = forms;
    this.survey = forms.survey();
    this.prose = survey.prose();
    this.imposed = survey.load().diverted() || !survey.offersSignOut();
  }

  boolean characters() {
    return survey.fields().findAny().isPresent()
        && (imposed || survey.hasFewLinks())
        && SignInPhrases.CHARACTERS.in(prose);
  }

  boolean terms() {
    boolean titled =
        SignInPhrases.TERMS.in(survey.heading())
            || (survey.signs().headings().stream().anyMatch(SignInPhrases.TERMS::in)
                && (survey.load().diverted() || survey.hasFewLinks())
                && (has(SignInPhrases.GO_ON)
                    || survey.buttons().anyMatch(button -> button.says(Keywords.ACCEPT)))
                && !SignInPhrases.COOKIES.in(prose));
    boolean banner = SignInPhrases.COOKIES.in(prose);
    boolean accepts =
        survey
            .buttons()
            .anyMatch(
                button ->
                    button.says(Keywords.ACCEPT)
                        && !SignInPhrases.TERMS.in(button.facts().link())
                        && (titled
                            || (!banner && (button.facts().overlay() || survey.hasFewLinks()))));
    boolean ticks =
        (titled || survey.hasFewLinks())
            && survey
                .fields()
                .anyMatch(
                    field ->
                        field.isTick()
                            && !field.facts().filled()
                            && ((Keywords.ACCEPT.in(field.words())
                                    && SignInPhrases.TERMS.in(survey.text()))
                                || (field.facts().required()
                                    && (titled || survey.load().diverted()))));
    // The word may be a link within the sentence that asks.
    return ticks
        || (accepts
            && (titled
                || SignInPhrases.TERMS.in(Keywords.ACCEPT.in(prose) ? survey.text() : prose)))
        || (titled && survey.hasFewLinks() && hasSubmit());
  }

  /** A dialog is the site's own, even over a page that its users wrote. */
  boolean termsInADialog() {
    return survey.signs().dialogs().stream()
            .anyMatch(text -> SignInPhrases.TERMS.in(text) && !SignInPhrases.COOKIES.in(text))
        && survey
            .buttons()
            .anyMatch(
                button ->
                    button.isOwnButton()
                        && button.facts().overlay()
                        && button.says(Keywords.ACCEPT));
  }

  /** The steps that a site may offer to postpone. {@code name} is the page's form for a name. */
  Optional<Need> other(Optional<Form> name) {
    boolean captcha = name.map(forms::hasCaptcha).orElseGet(survey::showsCaptcha);
    if ((captcha && (imposed || survey.hasFewLinks())) || puzzle()) {
      return Optional.of(Need.CAPTCHA);
    }
    if (name.isEmpty() && survey.hasFewLinks() && SignInPhrases.SIGNED_UP.in(prose)) {
      return Optional.of(Need.SIGNED_UP);
    }
    if (newPassword()) {
      return Optional.of(Need.NEW_PASSWORD);
    }
    if (enrolment()) {
      return Optional.of(Need.ENROLMENT);
    }
    return profile() ? Optional.of(Need.PROFILE) : Optional.empty();
  }

  /** A page whose only way on is one button, though it offers to sign out. */
  boolean unknownStep() {
    boolean due =
        survey.fields().anyMatch(field -> field.facts().required() && !field.facts().filled());
    return survey.offersSignOut()
        && survey.links().findAny().isEmpty()
        && survey.isShort()
        && survey.buttons().filter(Control::isAction).count() <= 2
        && ((has(SignInPhrases.GO_ON) && (due || survey.load().diverted()))
            || (has(SignInPhrases.SAVE) && due && survey.load().diverted()));
  }

  /** The page says that a new password is due, whatever its field looks like. */
  boolean passwordIsDue(Form form) {
    boolean said =
        Keywords.NEW_PASSWORD.in(survey.heading())
            || prose
                .lines()
                .anyMatch(
                    line ->
                        SignInPhrases.PASSWORD_DUE.in(line)
                            && !line.matches("(?i).*(\\?|\\bif\\b|forgot).*"));
    return said && form.user().isEmpty();
  }

  /** A short page that waits for something elsewhere. */
  boolean approval() {
    String path = survey.path();
    // A small account page may recommend a second factor in passing.
    boolean account =
        survey.offersSignOut()
            && survey.links().findAny().isPresent()
            && SignInPhrases.ACCOUNT.in(prose);
    String said = account ? survey.heading() : prose;
    return (survey.load().diverted() && SignInPhrases.CHALLENGE.in(path))
        || (survey.isShort()
            && (SignInPhrases.APPROVAL.in(prose)
                || (survey.shown().count() <= 4
                    && SignInPhrases.CHALLENGE.in(
                        survey.signs().title() + " " + said + " " + path))));
  }

  private boolean puzzle() {
    return survey.isShort()
        && survey.hasFewLinks()
        && (SignInPhrases.PUZZLE.in(survey.text())
            || (survey.signs().slider()
                && imposed
                && survey.links().findAny().isEmpty()
                && !(survey.offersSignOut() && SignInPhrases.ACCOUNT.in(prose))));
  }

  private boolean newPassword() {
    String heading = survey.heading();
    return forms.asksForNewPassword()
        && (survey.load().diverted()
            || SignInPhrases.PASSWORD_DUE.in(prose)
            || (survey.hasFewLinks() && (imposed || Keywords.PASSWORD.in(heading))));
  }

  private boolean enrolment() {
    return survey.signs().passkey().equals("create")
        || (SignInPhrases.ENROLMENT.in(prose)
            && survey.asksSomething()
            && (forms.codeForm().isPresent()
                || (survey.hasFewLinks()
                    && (!survey.offersSignOut()
                        || SignInPhrases.ENROLMENT.in(survey.heading())
                        || (imposed
                            && survey.links().findAny().isEmpty()
                            && !SignInPhrases.ACCOUNT.in(survey.heading()))))));
  }

  private boolean profile() {
    List<Control> fields =
        survey.fields().filter(field -> !field.facts().aside() && !field.isTick()).toList();
    boolean said =
        SignInPhrases.PROFILE.in(survey.heading())
            || (survey.isShort()
                && survey.hasFewLinks()
                && SignInPhrases.PROFILE.in(prose)
                && (!survey.offersSignOut()
                    || fields.stream()
                        .anyMatch(
                            field ->
                                !field.facts().filled() && (imposed || field.facts().required()))));
    boolean missing =
        imposed
            && survey.links().findAny().isEmpty()
            && fields.stream()
                .anyMatch(
                    field ->
                        field.facts().required()
                            && !field.facts().filled()
                            && SignInPhrases.PERSONAL.in(
                                field.words() + " " + field.facts().autocomplete()));
    return !fields.isEmpty()
        && hasSubmit()
        && (said
            || (missing
                && forms.userForm().filter(Form::certain).isEmpty()
                && (fields.size() > 1 || survey.offersSignOut())));
  }

  private boolean has(SignInPhrases label) {
    return survey.buttons().anyMatch(button -> !button.isLink() && label.in(button.facts().text()));
  }

  private boolean hasSubmit() {
    return survey.shown().anyMatch(Control::isAction);
  }
}
