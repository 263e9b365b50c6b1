package securebrowser.common;

/** The one rule for names that become part of a path. */
public final class Names {
  private static final int MAX_LENGTH = 64;

  private Names() {}

  /** Returns {@code name}, or fails with a message that calls it a {@code kind} name. */
  public static String check(String kind, String name) {
    boolean valid = !name.isEmpty() && name.length() <= MAX_LENGTH;
    for (int i = 0; valid && i < name.length(); i++) {
      char c = name.charAt(i);
      valid = (c < 128 && Character.isLetterOrDigit(c)) || (i > 0 && "-_.".indexOf(c) >= 0);
    }
    if (!valid) {
      throw new Failure(
          Text.quote(name)
              + " is not a "
              + kind
              + " name; use 1 to 64 letters, digits and - _ . starting with a letter or digit");
    }
    return name;
  }
}
