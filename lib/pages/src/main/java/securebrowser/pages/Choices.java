package securebrowser.pages;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the harmless answer to a prompt, and the ways to sign in that a page offers. */
public record Choices(Survey survey) {
  /** A way to go on that we may be able to take. */
  public enum Way {
    PASSWORD,
    AUTHENTICATOR,
    PASSKEY,
    ANOTHER;

    private boolean isNamedBy(String label) {
      boolean named =
          switch (this) {
            case PASSWORD ->
                (SignInPhrases.USE_PASSWORD.in(label)
                        || (Keywords.PASSWORD.in(label) && Keywords.SIGN_IN.in(label)))
                    && !Keywords.WITHOUT.in(label)
                    && !Keywords.HELP.in(label);
            case AUTHENTICATOR ->
                SignInPhrases.AUTHENTICATOR.in(label) && !SignInPhrases.ABOUT_A_FACTOR.in(label);
            case PASSKEY ->
                SignInPhrases.PASSKEY.in(label) && !SignInPhrases.ABOUT_A_FACTOR.in(label);
            case ANOTHER -> SignInPhrases.OTHER_WAY.in(label);
          };
      return named && Topic.of(label) != Topic.ANOTHER_TASK && !SignInPhrases.ENROLMENT.in(label);
    }
  }

  /** A button, link or radio button; or a list, with the {@code option} to pick in it. */
  public record Offer(Control control, Optional<String> option) {
    public String label() {
      return option.orElse(control.facts().text());
    }
  }

  /** Of nested controls that say the same, the innermost. */
  public Optional<Offer> offer(Way way) {
    Stream<Offer> direct =
        survey
            .shown()
            .filter(
                control ->
                    !control.facts().disabled()
                        && (control.isClickable() || control.facts().type().equals("radio")))
            .map(control -> new Offer(control, Optional.empty()));
    Stream<Offer> listed =
        survey
            .shown()
            .flatMap(
                list ->
                    list.facts().options().stream()
                        .map(option -> new Offer(list, Optional.of(option))));
    return Stream.concat(direct, listed)
        .filter(offer -> way.isNamedBy(offer.label()))
        .min(Comparator.comparingInt(offer -> offer.label().length()));
  }

  /** "No" to staying signed in, which changes nothing on the site; or "Not now" to an offer. */
  Optional<Control> harmlessAnswer() {
    List<Control> buttons = survey.buttons().filter(button -> !button.signsOut()).toList();
    String prose = survey.prose();
    if (SignInPhrases.STAY.in(prose)
        && survey.hasFewLinks()
        && survey.fields().allMatch(Control::isTick)) {
      List<Control> pressed = buttons.stream().filter(button -> !button.isLink()).toList();
      return buttons.stream()
          .filter(button -> SignInPhrases.NO.in(button.facts().text()) || isLater(button))
          .findFirst()
          .or(
              () ->
                  pressed.stream()
                      .filter(
                          only -> pressed.size() == 1 && SignInPhrases.YES.in(only.facts().text()))
                      .findFirst());
    }
    // In an account, "Skip" may act on the account's own things.
    boolean offer =
        survey.hasFewLinks() && (!survey.offersSignOut() || SignInPhrases.OFFER.in(prose));
    return buttons.stream()
        .filter(
            button ->
                isLater(button) && (offer || (button.facts().overlay() && !survey.offersSignOut())))
        .findFirst();
  }

  /** Whether the page is there to ask which way to sign in, and is no list of settings. */
  boolean isAChoice() {

    return survey.isShort()
        && survey.hasFewLinks()
        && Stream.of(Way.PASSWORD, Way.AUTHENTICATOR, Way.PASSKEY)
            .anyMatch(way -> offer(way).isPresent())
        && (!survey.offersSignOut()
            || (survey.load().diverted()
                && offer(Way.AUTHENTICATOR).filter(offer -> !offer.control().isLink()).isPresent())
            || SignInPhrases.CHALLENGE.in(survey.heading())
            || SignInPhrases.WHICH_WAY.in(survey.prose()));
  }

  /**
   * Whether the page plainly wants a second factor, which a site asks only after the right
   * password.
   */
  public boolean wantsASecondFactor() {
    return offer(Way.AUTHENTICATOR).isPresent()
        || SignInPhrases.APPROVAL.in(survey.prose())
        || Keywords.SECOND_FACTOR.in(survey.prose());
  }

  /** Whether the code that the page wants came by mail or text, so that a seed cannot give it. */
  public boolean codeWasSent() {
    String prose = survey.prose();
    return SignInPhrases.CODE_WAS_SENT.in(prose) && !SignInPhrases.AUTHENTICATOR.in(prose);
  }

  private static boolean isLater(Control button) {
    return SignInPhrases.LATER.in(button.facts().text());
  }
}
