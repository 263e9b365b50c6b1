package securebrowser.common;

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
}
