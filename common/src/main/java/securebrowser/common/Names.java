package securebrowser.common;

/** The rules for names that become part of a path. */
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

  /** A file's name for the next try, where {@code number} others of that name were taken. */
  public static String numbered(String name, int number) {
    int dot = name.indexOf('.', 1) < 0 ? name.length() : name.indexOf('.', 1);
    return number == 0 ? name : name.substring(0, dot) + "-" + number + name.substring(dot);
  }
}
