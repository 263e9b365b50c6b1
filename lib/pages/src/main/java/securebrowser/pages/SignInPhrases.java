package securebrowser.pages;

/** What pages say about a sign-in. The words are in {@code words/}, in a file for each language. */
enum SignInPhrases {
  // A page at work.
  PATIENCE,

  // What is a person's.
  /** A wait for something elsewhere, such as a tap on a phone. */
  APPROVAL,
  /** The name of a step after the password. */
  CHALLENGE,
  PUZZLE,
  /** A request for single characters of a secret. */
  CHARACTERS,
  TERMS,
  GO_ON,
  SAVE,
  COOKIES,
  /** The password must be changed. */
  PASSWORD_DUE,
  /** The setting up of a second factor. */
  ENROLMENT,
  PROFILE,
  /** A field for a person's details. */
  PERSONAL,

  // What has one harmless answer.
  /** "Stay signed in?" */
  STAY,
  NO,
  YES,
  /** What a site may offer to set up. */
  OFFER,
  LATER,

  // A choice of ways to sign in.
  USE_PASSWORD,
  AUTHENTICATOR,
  /** A control that mentions a second factor, and is not the way to use it. */
  ABOUT_A_FACTOR,
  PASSKEY,
  OTHER_WAY,
  WHICH_WAY,
  CODE_WAS_SENT,
  LINK_WAS_SENT,

  // What went wrong.
  REFUSAL,
  /** A cause that is not the password. */
  OTHER_CAUSE,
  /** A field that the form was sent without. */
  LEFT_EMPTY,
  BLAMES_SECRET,
  /** The answer to a sign-up form. */
  SIGNED_UP,
  TROUBLE,
  CLIENT_CERTIFICATE,
  /** The site takes the browser for a program, or does not trust it. */
  BOT_CHECK,

  // What an account shows, and what any page may.
  ACCOUNT,
  ANY_PAGE;

  @SuppressWarnings("ImmutableEnumChecker") // It never changes.
  private final WordList words = new WordList(name());

  boolean in(String text) {
    return words.in(text);
  }
}
