package securebrowser.survey;

import java.util.List;
import java.util.Optional;

/**
 * Recognises the steps that are a person's. An account has the same fields on its settings pages,
 * so a page that offers to sign out must also say what it wants, or have been put in our way.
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
        && Phrases.CHARACTERS.in(prose);
  }

  boolean terms() {
    boolean titled =
        Phrases.TERMS.in(survey.heading())
            || (survey.signs().headings().stream().anyMatch(Phrases.TERMS::in)
                && (survey.load().diverted() || survey.hasFewLinks())
                && (has(Phrases.GO_ON)
                    || survey.buttons().anyMatch(button -> Words.ACCEPT.in(button.facts().text())))
                && !Phrases.COOKIES.in(prose));
    boolean banner = Phrases.COOKIES.in(prose);
    boolean accepts =
        survey
            .buttons()
            .anyMatch(
                button ->
                    Words.ACCEPT.in(button.facts().text())
                        && !Phrases.TERMS.in(button.facts().link())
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
                            && ((Words.ACCEPT.in(field.words()) && Phrases.TERMS.in(survey.text()))
                                || (field.facts().required()
                                    && (titled || survey.load().diverted()))));
    // The word may be a link within the sentence that asks.
    return ticks
        || (accepts && (titled || Phrases.TERMS.in(Words.ACCEPT.in(prose) ? survey.text() : prose)))
        || (titled && survey.hasFewLinks() && hasSubmit());
  }

  /** The steps that a site may also let us put off. */
  Optional<Need> other() {
    if ((survey.showsCaptcha() && (imposed || survey.hasFewLinks())) || puzzle()) {
      return Optional.of(Need.CAPTCHA);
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
        && survey
                .buttons()
                .filter(button -> button.facts().link().isEmpty() && !button.signsOut())
                .count()
            <= 2
        && ((has(Phrases.GO_ON) && (due || survey.load().diverted()))
            || (has(Phrases.SAVE) && due && survey.load().diverted()));
  }

  /** The page says that a new password is due, whatever its field looks like. */
  boolean passwordIsDue(Form form) {
    boolean said =
        Words.NEW_PASSWORD.in(survey.heading())
            || prose
                .lines()
                .anyMatch(
                    line ->
                        Phrases.PASSWORD_DUE.in(line)
                            && !line.matches("(?i).*(\\?|\\bif\\b|forgot).*"));
    return said && (form.user().isEmpty() || forms.asksForNewPassword());
  }

  /** A short page that waits for something elsewhere. */
  boolean approval() {
    String path = survey.path();
    // A small account page may recommend a second factor in passing.
    boolean account =
        survey.offersSignOut() && survey.links().findAny().isPresent() && Phrases.ACCOUNT.in(prose);
    String said = account ? survey.heading() : prose;
    return (survey.load().diverted() && Phrases.CHALLENGE.in(path))
        || (survey.isShort()
            && (Phrases.APPROVAL.in(prose)
                || (survey.shown().count() <= 4
                    && Phrases.CHALLENGE.in(survey.signs().title() + " " + said + " " + path))));
  }

  private boolean puzzle() {
    return survey.isShort()
        && survey.hasFewLinks()
        && (Phrases.PUZZLE.in(survey.text())
            || (survey.signs().slider()
                && imposed
                && survey.links().findAny().isEmpty()
                && !(survey.offersSignOut() && Phrases.ACCOUNT.in(prose))));
  }

  private boolean newPassword() {
    String heading = survey.heading();
    return forms.asksForNewPassword()
        && (survey.load().diverted()
            || Phrases.PASSWORD_DUE.in(prose)
            || (survey.hasFewLinks() && (imposed || Words.PASSWORD.in(heading))));
  }

  private boolean enrolment() {
    return survey.signs().passkey().equals("create")
        || (Phrases.ENROLMENT.in(prose)
            && survey.asksSomething()
            && (forms.codeForm().isPresent()
                || (survey.hasFewLinks()
                    && (!survey.offersSignOut()
                        || Phrases.ENROLMENT.in(survey.heading())
                        || (imposed
                            && survey.links().findAny().isEmpty()
                            && !Phrases.ACCOUNT.in(survey.heading()))))));
  }

  private boolean profile() {
    List<Control> fields =
        survey.fields().filter(field -> !field.facts().aside() && !field.isTick()).toList();
    boolean said =
        Phrases.PROFILE.in(survey.heading())
            || (survey.isShort()
                && survey.hasFewLinks()
                && Phrases.PROFILE.in(prose)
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
                            && Phrases.PERSONAL.in(
                                field.words() + " " + field.facts().autocomplete()));
    return !fields.isEmpty()
        && hasSubmit()
        && (said
            || (missing
                && forms.userForm().filter(Form::certain).isEmpty()
                && (fields.size() > 1 || survey.offersSignOut())));
  }

  private boolean has(Phrases label) {
    return survey
        .buttons()
        .anyMatch(button -> button.facts().link().isEmpty() && label.in(button.facts().text()));
  }

  private boolean hasSubmit() {
    return survey
        .shown()
        .anyMatch(
            button ->
                button.isClickable() && button.facts().link().isEmpty() && !button.signsOut());
  }
}
