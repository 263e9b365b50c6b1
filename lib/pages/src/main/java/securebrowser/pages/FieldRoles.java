package securebrowser.pages;

/** What a field is for, by its standard attributes and then by its words. */
public final class FieldRoles {
  private FieldRoles() {}

  /** Whether a text that the page has put in a field is only its label, as older pages have it. */
  public static boolean isAHint(String value, Control field) {
    String text = value.strip();
    if (field.isMasked()) {
      return !text.matches(".*\\d.*") || text.matches("(.)\\1*|1234.*");
    }
    return text.equalsIgnoreCase(field.facts().text().strip())
        || text.matches("(?i).*@(example|domain|e?mail|company)\\.\\w+|.*(:|\\.\\.\\.|…)")
        || (!text.matches(".*[\\d@.].*")
            && (namesAPerson(text) || Keywords.USER.in(text) || text.contains(" ")));
  }

  static boolean namesUser(Control field) {
    return field.completes("username")
        || field.completes("email")
        || field.facts().type().equals("email")
        || namesAPerson(own(field))
        || Keywords.USER.in(field.facts().names());
  }

  /** Its own label or name says that it takes some name of the account. */
  static boolean isLikeAName(Control field) {
    return field.facts().type().equals("email") || namesAPerson(own(field));
  }

  static boolean isTenant(Control field) {
    return Keywords.TENANT.in(own(field))
        && !Keywords.PERSONAL_ID.in(own(field))
        && !field.completes("username");
  }

  /** A first name, a birthday or a message, which no sign-in asks for. */
  static boolean isPersonal(Control field) {
    return field.facts().tag().equals("textarea")
        || (SignInPhrases.PERSONAL.in(own(field) + " " + field.facts().autocomplete())
            && !isLikeAName(field));
  }

  static boolean isMarkedAsCode(Control field) {
    return field.completes("one-time-code") || Keywords.SECOND_FACTOR.in(field.words());
  }

  static boolean isOptional(Control field) {
    return Keywords.OPTIONAL.in(field.words());
  }

  static boolean isDecoy(Control field) {
    return field.facts().obscured() || Keywords.DECOY.in(field.words());
  }

  static boolean saysSearch(Control field) {
    return Keywords.SEARCH.in(own(field).strip() + " ");
  }

  /** Sites also give the user name's field this type, to keep a browser from filling it in. */
  static boolean isSearch(Control field) {
    boolean styled =
        field.facts().type().equals("search") || Keywords.SEARCH.in(field.facts().names());
    return saysSearch(field) || (styled && !namesUser(field));
  }

  static boolean saysNewPassword(Control field) {
    return Keywords.NEW_PASSWORD.in(own(field));
  }

  /** A text field that shows the word "Password" until the real one takes its place. */
  static boolean standsInForPassword(Control field) {
    return field.takesText()
        && (Keywords.PASSWORD.in(field.words())
            || field.facts().names().matches("(?is).*(pass|pwd).*"))
        && !Keywords.SOME_CODE.in(field.facts().names())
        && !isLikeAName(field);
  }

  /** Its label and its name, without its classes, which other fields share. */
  static String own(Control field) {
    return field.facts().text() + " " + field.facts().name();
  }

  private static boolean namesAPerson(String words) {
    return Keywords.PERSONAL_ID.in(words) || Keywords.ACCOUNT_NUMBER.in(words);
  }
}
