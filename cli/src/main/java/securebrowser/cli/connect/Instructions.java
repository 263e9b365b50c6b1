package securebrowser.cli.connect;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Our paragraph in a file of instructions to the agent, between two marks. */
final class Instructions {
  private static final String BEGIN = "<!-- secure-browser -->";
  private static final String END = "<!-- /secure-browser -->";
  private static final Pattern BLOCK = Pattern.compile("(?s)(\\R?)" + BEGIN + ".*?" + END + "\\R?");

  private Instructions() {}

  static String with(String text, String paragraph) {
    String block = BEGIN + "\n" + paragraph + END + "\n";
    Matcher old = BLOCK.matcher(text);
    if (!old.find()) {
      return text + (text.isEmpty() ? "" : "\n") + block;
    }
    return old.group().replace("\r\n", "\n").contains(block.strip())
        ? text
        : text.substring(0, old.end(1)) + block + text.substring(old.end());
  }

  static String without(String text) {
    return BLOCK.matcher(text).replaceFirst("");
  }
}
