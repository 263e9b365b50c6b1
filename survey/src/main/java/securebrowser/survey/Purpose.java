package securebrowser.survey;

/** What a control is for, going by the words on and in it. */
public enum Purpose {
  CODE,
  /** A code of some kind, which need not be a one-time one. */
  SOME_CODE,
  SECRET,
  TENANT,
  USER,
  SIGN_OUT,
  UNKNOWN;

  /** Where the words allow for a secret, it is taken for one. */
  public static Purpose ofField(String words) {
    String spaced = words.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ");
    if (Words.SECOND_FACTOR.in(spaced) || Words.PASSCODE.in(spaced)) {
      return CODE;
    }
    if (Words.PASSWORD.in(spaced) || Words.SECRET.in(spaced) || Words.CAPTCHA.in(spaced)) {
      return SECRET;
    }
    if (Words.SOME_CODE.in(spaced)) {
      return Words.TENANT_CODE.in(spaced) ? TENANT : Words.NO_CODE.in(spaced) ? SECRET : SOME_CODE;
    }
    if (Words.TENANT.in(spaced)) {
      return TENANT;
    }
    return Words.PERSONAL_ID.in(spaced) ? USER : UNKNOWN;
  }

  public static Purpose ofButton(String words) {
    return Words.SIGN_OUT.in(words) ? SIGN_OUT : UNKNOWN;
  }
}
