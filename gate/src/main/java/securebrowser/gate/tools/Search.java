package securebrowser.gate.tools;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import securebrowser.gate.policy.ToolError;

/**
 * A client's regular expression, run so that it can be stopped.
 *
 * <p>Java cannot interrupt a match, so the text itself checks the deadline whenever it is touched.
 * A pattern such as {@code (|)(|)(|)...} can backtrack without touching it. So each branch and each
 * repetition is given an empty look-ahead, which always matches, but asks the text for its length.
 */
final class Search {
  private static final int MAX_LENGTH = 2000;
  private static final Duration LIMIT = Duration.ofSeconds(10);
  private static final int TOUCHES_PER_CHECK = 1024;
  private static final String PROBE = "(?=)";
  private static final Pattern WITH_FLAGS = Pattern.compile("/(.+)/([gimsuy]*)", Pattern.DOTALL);
  // No probe can go inside the repetition of a lone anchor, so only its count bounds it. In (?x)
  // mode, spaces and comments could hide a count's size.
  private static final Pattern HUGE_COUNT =
      Pattern.compile("(?<!\\\\)\\{(0*[1-9]\\d{7,}[,}]|\\d+[\\s#])");

  private final Pattern pattern;

  Search(String written) {
    Matcher slashed = WITH_FLAGS.matcher(written);
    String regex =
        slashed.matches()
            ? "(?u" + slashed.group(2).replaceAll("[guy]", "") + ")" + slashed.group(1)
            : written;
    try {
      if (written.length() > MAX_LENGTH) {
        throw new PatternSyntaxException("longer than " + MAX_LENGTH + " characters", "", 0);
      }
      if (HUGE_COUNT.matcher(regex).find()) {
        throw tooCostly();
      }
      // As written first, so that an error is about the client's pattern.
      pattern = Pattern.compile(withProbes(Pattern.compile(regex).pattern()));
    } catch (PatternSyntaxException e) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT, "not a usable regular expression: " + e.getDescription());
    }
  }

  /** A test for any number of texts, which throws once the time is up or the call is cancelled. */
  Predicate<String> start(Future<?> cancelled) {
    return start(cancelled, LIMIT);
  }

  Predicate<String> start(Future<?> cancelled, Duration limit) {
    Watched text = new Watched(cancelled, System.nanoTime() + limit.toNanos());
    // Only with transparent bounds does a look-ahead ask for the length.
    Matcher matcher = pattern.matcher("").useTransparentBounds(true);
    return line -> {
      text.line = line;
      try {
        return matcher.reset(text).find();
      } catch (StackOverflowError e) {
        throw tooCostly();
      }
    };
  }

  private static String withProbes(String regex) {
    StringBuilder probed = new StringBuilder();
    for (int i = 0; i <= regex.length(); i++) {
      String next = regex.substring(i, Math.min(regex.length(), i + 1));
      // These can belong to the quantifier or the bracket before them, in (?x) mode also from afar.
      if (!next.matches("[?+\\s#]") && followsAChoice(regex.substring(0, i))) {
        probed.append(PROBE);
      }
      probed.append(next);
    }
    return probed.toString();
  }

  /**
   * Whether this start of a pattern is empty, or ends with a quantifier, a bar or the opening of a
   * group. A star has nothing to repeat just there, so Java's own parser can tell us.
   */
  private static boolean followsAChoice(String start) {
    try {
      // The bracket spares the work of finishing a valid pattern.
      Pattern unused = Pattern.compile(start + "*)");
      return false;
    } catch (PatternSyntaxException e) {
      return e.getDescription().startsWith("Dangling meta character");
    }
  }

  private static ToolError tooCostly() {
    return new ToolError(
        ToolError.Code.BAD_ARGUMENT, "the regular expression is too costly; simplify it");
  }

  /** The line that is being searched. */
  private static final class Watched implements CharSequence {
    private final Future<?> cancelled;
    private final long deadline;
    private String line = "";
    private int touches;

    Watched(Future<?> cancelled, long deadline) {
      this.cancelled = cancelled;
      this.deadline = deadline;
    }

    @Override
    public int length() {
      check(); // A probe: millions of steps can lie between two.
      return line.length();
    }

    @Override
    public char charAt(int index) {
      return touch().charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return touch().substring(start, end);
    }

    @Override
    public String toString() {
      return touch();
    }

    private String touch() {
      if (++touches % TOUCHES_PER_CHECK == 0) {
        check();
      }
      return line;
    }

    private void check() {
      if (cancelled.isDone() || System.nanoTime() - deadline > 0) {
        throw cancelled.isDone() ? ToolError.cancelled() : tooCostly();
      }
    }
  }
}
