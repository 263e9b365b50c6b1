package securebrowser.pages;

import java.util.List;
import java.util.stream.Stream;

/** What controls are called. The words are in {@code words/}, in a file for each language. */
enum Keywords {
  // What a form or a button is for.
  SIGN_IN,
  /** Those of SIGN_IN that also mean to sign up, as "anmelden" does. */
  SIGN_IN_OR_UP,
  SIGN_OUT,
  SIGN_UP,
  /** "Forgot your password?" */
  FORGOT,
  /** "Reset my password". */
  RESET,
  /** Whatever else a form may do: subscribe, comment, save, delete. */
  OTHER_TASK,
  /** A page about past sign-ins, or about their settings. */
  RECORDS,

  // The other controls of a sign-in form.
  /** A button that sends a form without saying what for. */
  GO,
  HELP,
  /** "Remember me". */
  REMEMBER,
  /** A button that does not send the password: "Cancel", "Show", "Email me a link". */
  SIDE_BUTTON,
  SINGLE_SIGN_ON,
  /** "Sign in with ...". */
  PROVIDER,
  /** What may follow PROVIDER and is no identity provider. */
  NO_PROVIDER,
  PROVIDER_NAME,
  CAPTCHA,

  // What a field is for.
  /** What the code calls a field for the user name. */
  USER,
  /** The label of a field for the user name. */
  PERSONAL_ID,
  /** What some sites take in place of a user name. */
  ACCOUNT_NUMBER,
  TENANT,
  TENANT_CODE,
  /** The server or database that an application is to use. */
  CONNECTION,
  OPTIONAL,
  /** A field that is there to mislead robots, or a browser's autofill. */
  DECOY,
  SEARCH,
  PASSWORD,
  NEW_PASSWORD,
  /** "Sign in without a password". */
  WITHOUT,
  PASSCODE,
  SECOND_FACTOR,
  /** A code of any kind. */
  SOME_CODE,
  /** A code or a number that is no secret, such as a postcode. */
  NO_CODE,
  SECRET,

  // The answers to a consent banner.
  REFUSE,
  ACCEPT;

  @SuppressWarnings("ImmutableEnumChecker") // It never changes.
  private final WordList words = new WordList(name());

  boolean in(String text) {
    return words.in(text);
  }

  /** Whether the text is one of these phrases and no more: "Log in", but not "Login fails". */
  boolean isAllOf(String text) {
    List<String> parts =
        Stream.of(text.split("[^\\p{L}\\p{M}\\p{N}]+", -1))
            .filter(part -> !part.isEmpty())
            .distinct()
            .toList();
    return in(String.join(" ", parts))
        && !in(String.join(" ", parts.subList(1, parts.size())))
        && !in(String.join(" ", parts.subList(0, parts.size() - 1)));
  }
}
