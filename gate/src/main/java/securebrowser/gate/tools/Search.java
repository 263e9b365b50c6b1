package securebrowser.gate.tools;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import securebrowser.common.os.Threads;
import securebrowser.gate.policy.ToolError;

/** A client's regular expression, run under a deadline so that it cannot hold up the gate. */
final class Search {
  private static final int MAX_LENGTH = 2000;
  private static final int MAX_SECONDS = 10;
  private static final Pattern WITH_FLAGS = Pattern.compile("/(.+)/([gimsuy]*)", Pattern.DOTALL);

  private final Pattern pattern;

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

  /** Lends {@code work} the test. Java cannot stop a match, so one that overruns is left behind. */
  String run(Function<Predicate<String>, String> work) {
    try {
      return Threads.submit("search", () -> work.apply(pattern.asPredicate()))
          .get(MAX_SECONDS, SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT, "the regular expression is too costly; simplify it");
    }
  }
}
