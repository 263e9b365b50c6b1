package securebrowser.pages;

/** A step that needs a person. */
public enum Need {
  SIGNAL("the page shows one of human_signals"),
  CAPTCHA("a captcha"),
  CHARACTERS("the site asks for single characters of a secret"),
  TERMS("the site asks to accept terms"),
  NEW_PASSWORD("the site asks for a new password"),
  ENROLMENT("the site asks to enrol a second factor or a passkey"),
  PROFILE("the site asks to complete a profile"),
  SIGNED_UP("the form was no sign-in: the site says that it has made a new account"),
  APPROVAL("an interstitial or an approval step stays"),
  UNKNOWN("a step that the helper does not know");

  private final String words;

  Need(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }

  /** Whether it can go away with nobody touching this page. */
  public boolean mayPass() {
    return this == CAPTCHA || this == APPROVAL;
  }

  /** Whether sites ask this only of someone whose password they have accepted. */
  public boolean followsTheRightPassword() {
    return this == TERMS || this == NEW_PASSWORD || this == ENROLMENT || this == PROFILE;
  }
}
