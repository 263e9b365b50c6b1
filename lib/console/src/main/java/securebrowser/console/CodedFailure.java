package securebrowser.console;

import securebrowser.common.Failure;

/** A failure with a stable code that scripts can test. docs/commands.md lists the codes. */
public final class CodedFailure extends Failure {
  public static final String USAGE = "usage";
  public static final String FAILED = "failed";
  public static final String REFUSED = "refused";
  public static final String NEEDS_APPROVAL = "needs_approval";
  public static final String NOT_FOUND = "not_found";
  public static final String FILE = "file";
  public static final String CANCELLED = "cancelled";
  public static final String SUDO_REFUSED = "sudo_refused";
  public static final String SANDBOXED = "sandboxed";
  public static final String SSH_FAILED = "ssh_failed";
  public static final String ENDED = "ended";
  public static final String GATE_FAILED = "gate_failed";

  private static final long serialVersionUID = 1;

  private final String code;

  public CodedFailure(String code, String message) {
    super(message);
    this.code = code;
  }

  /** Any exception as a coded one; without a code of its own it gets {@code fallback}. */
  public static CodedFailure of(Throwable problem, String fallback) {
    return problem instanceof CodedFailure coded
        ? coded
        : new CodedFailure(fallback, describe(problem));
  }

  public String code() {
    return code;
  }
}
