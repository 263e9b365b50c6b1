package securebrowser.gate.policy;

import securebrowser.common.Failure;

/**
 * A call that failed while running. The text may quote the page, so it is masked on its way out.
 */
public final class ToolError extends Failure {
  /** Stable codes, which programs see in lower case. */
  public enum Code {
    BAD_ARGUMENT,
    REFUSED,
    NOT_FOUND,
    AMBIGUOUS,
    TIMEOUT,
    NAVIGATION,
    DIALOG_OPEN,
    SCRIPT_ERROR,
    FILE,
    BROWSER_FAILED,
    TAKEN_OVER,
    WITHHELD,
    CANCELLED,
    FAILED
  }

  private static final long serialVersionUID = 1;

  private final Code code;

  public ToolError(Code code, String message) {
    super(message);
    this.code = code;
  }

  public static ToolError of(Throwable problem) {
    return problem instanceof ToolError error
        ? error
        : new ToolError(Code.FAILED, describe(problem));
  }

  public static ToolError withheld(String why) {
    return new ToolError(
        Code.WITHHELD,
        "the result is withheld, because "
            + why
            + ". The action may have run; look at the page before you repeat it");
  }

  public Code code() {
    return code;
  }
}
