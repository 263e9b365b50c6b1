package securebrowser.common;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An expected failure. Its message is our own wording: cause, then remedy, and never a secret. */
public class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Failure(String message) {
    super(message);
  }

  /** What may be shown of any exception: a library's message can quote a secret, its type not. */
  public static String describe(Throwable problem) {
    return problem instanceof Failure
        ? String.valueOf(problem.getMessage())
        : problem.getClass().getSimpleName();
  }

  /** What may be logged of one: its types and code positions. */
  public static List<String> trace(Throwable problem) {
    List<String> lines = new ArrayList<>();
    for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
      lines.add(cause.getClass().getName());
      Stream.of(cause.getStackTrace()).forEach(frame -> lines.add("  at " + frame));
    }
    return lines;
  }
}
