package securebrowser.pages;

/** What a control is for, going by the words on and in it. */
public enum ControlPurpose {
  CODE,
  /** A code of some kind, which need not be a one-time one. */
  SOME_CODE,
  SECRET,
  TENANT,
  USER,
  SIGN_OUT,
  UNKNOWN;

  /** Where the words allow for a secret, it is taken for one. */
  public static ControlPurpose ofField(String words) {
    String spaced = words.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ");
    if (Keywords.SECOND_FACTOR.in(spaced) || Keywords.PASSCODE.in(spaced)) {
      return CODE;
    }
    if (Keywords.PASSWORD.in(spaced) || Keywords.SECRET.in(spaced) || Keywords.CAPTCHA.in(spaced)) {
      return SECRET;
    }
    if (Keywords.SOME_CODE.in(spaced)) {
      return Keywords.TENANT_CODE.in(spaced)
          ? TENANT
          : Keywords.NO_CODE.in(spaced) ? SECRET : SOME_CODE;
    }
    if (Keywords.TENANT.in(spaced)) {
      return TENANT;
    }
    return Keywords.PERSONAL_ID.in(spaced) ? USER : UNKNOWN;
  }

  public static ControlPurpose ofButton(String words) {
    return Keywords.SIGN_OUT.in(words) ? SIGN_OUT : UNKNOWN;
  }
}
