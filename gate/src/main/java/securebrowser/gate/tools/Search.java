package securebrowser.gate.tools;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import securebrowser.gate.policy.ToolError;

/** A client's regular expression, with a budget of steps so that it cannot hold up the gate. */
final class Search implements Predicate<String> {
  private static final int MAX_LENGTH = 2000;
  private static final Pattern WITH_FLAGS = Pattern.compile("/(.+)/([gimsuy]*)", Pattern.DOTALL);

  private final Pattern pattern;
  private long steps = 200_000_000;

  Search(String regex) {
    Matcher slashed = WITH_FLAGS.matcher(regex);
    try {
      if (regex.length() > MAX_LENGTH) {
        throw new PatternSyntaxException("longer than " + MAX_LENGTH + " characters", "", 0);
      }
      pattern =
          Pattern.compile(
              slashed.matches()
                  ? "(?u" + slashed.group(2).replaceAll("[guy]", "") + ")" + slashed.group(1)
                  : regex);
    } catch (PatternSyntaxException e) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT, "not a usable regular expression: " + e.getDescription());
    }
  }

  @Override
  public boolean test(String line) {
    return pattern.matcher(new Counted(line)).find();
  }

  private final class Counted implements CharSequence {
    private final String text;

    Counted(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (--steps < 0) {
        throw new ToolError(
            ToolError.Code.BAD_ARGUMENT, "the regular expression takes too long; simplify it");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
