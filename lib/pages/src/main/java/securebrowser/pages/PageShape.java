package securebrowser.pages;

import java.util.List;
import java.util.stream.Stream;

/**
 * Decides from a page's structure whether its words may be read. A step of a sign-in is written by
 * the site alone. Any other page may show what its users wrote: text, headings, a title, links and
 * tick boxes. None of those can turn a page into a step here, since that takes a field, a button,
 * an address or a redirect, or the lack of links.
 */
record PageShape(FormFinder forms) {
  private static final List<SignInPhrases> WAYS_ON =
      List.of(
          SignInPhrases.OTHER_WAY,
          SignInPhrases.AUTHENTICATOR,
          SignInPhrases.USE_PASSWORD,
          SignInPhrases.PASSKEY,
          SignInPhrases.LATER);

  boolean mayBeAStep() {
    return asksForASecret() || addressNamesAStep() || (!page().signs().posts() && isSmallStep());
  }

  private boolean asksForASecret() {
    Survey page = page();
    boolean imposed = page.load().diverted() || !page.offersSignOut();
    return forms.passwordForm().isPresent()
        || asksForAName()
        || forms.codeForm().filter(Form::certain).isPresent()
        || page.signs().passkey().matches("get|create")
        || (imposed && page.fields().anyMatch(Control::isMasked))
        || (imposed && page.captchas().anyMatch(PageShape::isWidget));
  }

  /** Any form of a project that a user has called "login" is named like a sign-in. */
  private boolean asksForAName() {
    return (page().hasFewLinks() || !page().hasOwnSignOut())
        && forms.userForm().filter(Form::certain).isPresent();
  }

  /** A sign-in and its proof visit only addresses that the site or its owner chose. */
  private boolean addressNamesAStep() {
    String words = page().path().replaceAll("[/_-]", " ");
    return Stream.of(
                SignInPhrases.CHALLENGE,
                SignInPhrases.TERMS,
                SignInPhrases.ENROLMENT,
                SignInPhrases.PROFILE,
                SignInPhrases.PASSKEY)
            .anyMatch(step -> step.in(words))
        || Stream.of(Keywords.SECOND_FACTOR, Keywords.PASSWORD, Keywords.CAPTCHA)
            .anyMatch(step -> step.in(words));
  }

  private boolean isSmallStep() {
    Survey page = page();
    if (!page.hasFewLinks()) {
      return false;
    }
    List<Control> navigation = page.links().filter(link -> !isAboutAStep(link)).toList();
    boolean imposed = page.load().diverted() || !page.offersSignOut();
    return navigation.isEmpty()
        || hasAStepsControl()
        || (imposed && navigation.stream().noneMatch(Control::leadsToARecord));
  }

  private boolean hasAStepsControl() {
    Survey page = page();
    return forms.codeForm().isPresent()
        || page.fields().anyMatch(PageShape::isDue)
        || page.buttons().filter(Control::isOwnButton).anyMatch(PageShape::goesOn);
  }

  private static boolean isDue(Control field) {
    ControlFacts facts = field.facts();
    return facts.required() && !facts.filled() && !facts.aside() && !facts.tag().equals("textarea");
  }

  private static boolean goesOn(Control button) {
    String label = button.facts().text();
    return isAboutAStep(button)
        || button.says(Keywords.ACCEPT)
        || Stream.of(SignInPhrases.GO_ON, SignInPhrases.NO).anyMatch(words -> words.in(label));
  }

  private static boolean isAboutAStep(Control control) {
    return WAYS_ON.stream().anyMatch(way -> way.in(control.facts().text()));
  }

  /** A user can name an element or a tick box "captcha", but cannot embed one. */
  private static boolean isWidget(Control captcha) {
    return !captcha.facts().aside() && (captcha.facts().tag().equals("iframe") || captcha.inForm());
  }

  private Survey page() {
    return forms.survey();
  }
}
