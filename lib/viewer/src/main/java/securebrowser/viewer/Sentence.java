package securebrowser.viewer;

import java.util.Locale;

/** An error's words as the viewer shows them. */
public final class Sentence {
  private Sentence() {}

  /** With a capital and a full stop, unless it starts with an address or ends with a command. */
  public static String of(String words) {
    String start =
        words.matches("\\w+[ ,].*")
            ? words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1)
            : words;
    return words.contains("secure-browser ") ? start : start + ".";
  }
}
