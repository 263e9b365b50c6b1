package securebrowser.pages;

import java.util.List;
import java.util.Optional;

/**
 * What a page is taken for.
 *
 * @param form for a form, a name or a code
 * @param answer for a prompt
 * @param need for a person's step
 */
public record Reading(
    Kind kind, Optional<Form> form, Optional<Control> answer, Optional<Need> need) {
  /** The states of a sign-in. */
  public enum Kind {
    LOADING("loading"),
    FORM("a sign-in form"),
    NAME("a form for the user name"),
    CODE("a form for a code"),
    CHOICE("a choice of ways to sign in"),
    PROMPT("a prompt"),
    PERSON("a person's step"),
    ACCOUNT("an account's page"),
    ERROR("an error"),
    OTHER("another page");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  /** The first of these rules that fits decides. */
  public static Reading of(FormFinder forms) {
    Survey survey = forms.survey();
    if (!survey.load().error().isEmpty()) {
      return of(Kind.ERROR);
    }
    if (survey.signs().loading()) {
      return of(Kind.LOADING);
    }
    Needs needs = new Needs(forms);
    if (survey.saysAnyOf(forms.site().humanSignals())) {
      return of(Need.SIGNAL);
    }
    if (!new PageShape(forms).mayBeAStep()) {
      return needs.termsInADialog() ? of(Need.TERMS) : byStatus(survey);
    }
    if (needs.characters()) {
      return of(Need.CHARACTERS);
    }
    Optional<Form> password = forms.passwordForm();
    if (password.filter(needs::passwordIsDue).isPresent()) {
      return of(Need.NEW_PASSWORD);
    }
    if (password.filter(Form::certain).isPresent()) {
      return password.filter(forms::hasCaptcha).isPresent()
          ? of(Need.CAPTCHA)
          : of(Kind.FORM, password);
    }
    Optional<Form> name = forms.userForm().filter(Form::certain);
    if (name.isEmpty() && needs.terms()) {
      return of(Need.TERMS);
    }
    Optional<Need> need = needs.other(name);
    Optional<Form> code = forms.codeForm().filter(form -> form.certain() || mayBeACodeStep(survey));
    Optional<Control> answer = new Choices(survey).harmlessAnswer();
    boolean asksForUs =
        need.isEmpty() && (name.isPresent() || code.filter(Form::certain).isPresent());
    if (answer.isPresent() && !asksForUs && !need.equals(Optional.of(Need.CAPTCHA))) {
      return new Reading(Kind.PROMPT, Optional.empty(), answer, Optional.empty());
    }
    if (need.isPresent()) {
      return of(need.get());
    }
    if (password.isPresent()) {
      return of(Kind.FORM, password);
    }
    if (name.isPresent()) {
      return of(Kind.NAME, name);
    }
    return code.isPresent() ? of(Kind.CODE, code) : withoutFields(survey, needs);
  }

  public boolean is(Kind... kinds) {
    return List.of(kinds).contains(kind);
  }

  private static Reading withoutFields(Survey survey, Needs needs) {
    if (survey.load().status() >= 500
        || (!survey.offersSignOut()
            && survey.isShort()
            && SignInPhrases.BLAMES_SECRET.in(survey.prose()))) {
      return of(Kind.ERROR);
    }
    if (new Choices(survey).isAChoice()) {
      return of(Kind.CHOICE);
    }
    if (survey.looksUnready()) {
      return SignInPhrases.APPROVAL.in(survey.prose()) ? of(Need.APPROVAL) : of(Kind.LOADING);
    }
    if (survey.load().status() >= 400 || saysTrouble(survey)) {
      return of(Kind.ERROR);
    }
    if (needs.approval()) {
      return of(Need.APPROVAL);
    }
    if (needs.unknownStep()) {
      return of(Need.UNKNOWN);
    }
    return byStatus(survey);
  }

  /** For a page whose words may be its users'. */
  private static Reading byStatus(Survey survey) {
    if (survey.load().status() >= 400) {
      return of(Kind.ERROR);
    }
    return of(survey.offersSignOut() ? Kind.ACCOUNT : Kind.OTHER);
  }

  /** In an account, a lone field for digits is more often a quantity. */
  private static boolean mayBeACodeStep(Survey survey) {
    return survey.offersSignOut()
        ? survey.isShort() && (survey.load().diverted() || Keywords.SOME_CODE.in(survey.prose()))
        : survey.hasFewLinks();
  }

  private static boolean saysTrouble(Survey survey) {
    String said =
        survey.offersSignOut() ? survey.heading() : survey.signs().title() + "\n" + survey.prose();
    return survey.isShort()
        && survey.hasFewLinks()
        && (SignInPhrases.TROUBLE.in(said) || SignInPhrases.REFUSAL.in(said));
  }

  private static Reading of(Kind kind) {
    return of(kind, Optional.empty());
  }

  private static Reading of(Kind kind, Optional<Form> form) {
    return new Reading(kind, form, Optional.empty(), Optional.empty());
  }

  private static Reading of(Need need) {
    return new Reading(Kind.PERSON, Optional.empty(), Optional.empty(), Optional.of(need));
  }
}
