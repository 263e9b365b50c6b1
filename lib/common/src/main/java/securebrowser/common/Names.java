package securebrowser.common;

/** The rules for names that become part of a path. */
public final class Names {
  private Names() {}

  /** Returns {@code name}, or fails with a message that calls it a {@code kind} name. */
  public static String check(String kind, String name) {
    if (!name.matches("[A-Za-z0-9][\\w.-]{0,63}")) {
      String rule = "use 1 to 64 letters, digits and - _ . starting with a letter or digit";
      throw new Failure(Text.quote(name) + " is not a " + kind + " name; " + rule);
    }
    return name;
  }
}
