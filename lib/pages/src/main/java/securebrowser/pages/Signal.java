package securebrowser.pages;

/**
 * What shows that a form is a sign-in, or only looks like one. {@link PasswordSignals} and {@link
 * NameSignals} try them in order, and the first that fits decides.
 */
public enum Signal {
  SELECTED(Meaning.SIGN_IN, "the site file names its field"),
  SIGN_IN_BUTTON(Meaning.SIGN_IN, "its button says to sign in"),
  AUTOCOMPLETE(Meaning.SIGN_IN, "its autocomplete attribute is a sign-in's"),
  FORGOT_LINK(Meaning.SIGN_IN, "it has a link for a forgotten password"),
  REMEMBER_ME(Meaning.SIGN_IN, "it offers to remember you"),
  PASSWORD_TO_COME(Meaning.SIGN_IN, "it holds a password field for the next step"),
  SIGN_IN_NAMES(Meaning.SIGN_IN, "the page's code names it a sign-in"),
  SIGN_IN_WORDS(Meaning.LIKELY, "its words or the page's address speak of signing in"),
  SHAPE(Meaning.LIKELY, "it asks for a password and at most a name"),
  NOTHING_ELSE(Meaning.GUESS, "the page asks for nothing else"),

  OTHER_BUTTON(Meaning.LOOK_ALIKE, "its button is for something else"),
  NEW_PASSWORD(Meaning.LOOK_ALIKE, "it asks for a new password"),
  MORE_FIELDS(Meaning.LOOK_ALIKE, "it asks for more than a sign-in does"),
  OTHER_NAMES(Meaning.LOOK_ALIKE, "the page's code names it for something else"),
  OTHER_WORDS(Meaning.LOOK_ALIKE, "its heading or its page is about something else"),
  TERMS(Meaning.LOOK_ALIKE, "it asks you to agree to terms"),
  SIGN_IN_ELSEWHERE(Meaning.LOOK_ALIKE, "it points elsewhere for the sign-in"),
  NO_EVIDENCE(Meaning.LOOK_ALIKE, "nothing shows it to be a sign-in");

  /** In order of strength. */
  enum Meaning {
    SIGN_IN,
    /** Enough for a form with a password. A lone text field may lie under any words. */
    LIKELY,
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

  Meaning meaning() {
    return meaning;
  }

  /** The reason, as {@code --explain} prints it. */
  public String words() {
    return words;
  }

  public boolean isAGuess() {
    return meaning == Meaning.GUESS;
  }

  boolean goesByShape() {
    return this == SHAPE || isAGuess();
  }
}
