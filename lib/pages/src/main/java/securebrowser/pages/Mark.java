package securebrowser.pages;

import java.util.Set;

/**
 * Something that a page shows, and that is evidence of an account if the signed-out view lacks it.
 */
public record Mark(Kind kind, String text) {
  /** Those that only an account has, whatever else the page shows. */
  public static final Set<Mark> PLAIN =
      Set.of(new Mark(Kind.SUCCESS), new Mark(Kind.SIGN_OUT), new Mark(Kind.SIGN_OUT_IN_MENU));

  /** From the strongest down. */
  public enum Kind {
    SUCCESS("the success selector"),
    SIGN_OUT("a sign-out control"),
    SIGN_OUT_IN_MENU("a sign-out control in a closed menu"),
    ADMITTED("a page that a stranger is refused"),
    IN_PLACE_OF_FORM("a sign-out control and no form, where a stranger meets one"),
    GREETING("an account's words"),
    CONTROL("an account's links or buttons"),
    IN_PLACE_OF_SIGN_IN("something new in place of the sign-in button");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  Mark(Kind kind) {
    this(kind, "");
  }
}
