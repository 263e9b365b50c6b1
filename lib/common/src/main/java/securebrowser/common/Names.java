package securebrowser.common;

import java.util.regex.Pattern;

/** The rules for names that become part of a path. */
public final class Names {
  public static final Pattern VALID = Pattern.compile("[A-Za-z0-9][\\w.-]{0,63}");

  private Names() {}

  /** Returns {@code name}, or fails with a message that calls it a {@code kind} name. */
  public static String check(String kind, String name) {
    if (!VALID.matcher(name).matches()) {
      String rule = "use 1 to 64 letters, digits and - _ . starting with a letter or digit";
      throw new Failure(Text.quote(name) + " is not a " + kind + " name; " + rule);
    }
    return name;
  }
}
