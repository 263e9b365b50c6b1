package securebrowser.console;

import java.io.IOException;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/** How commands report a failure. Text from files and pages is made harmless first. */
public final class ErrorOutput {

  private ErrorOutput() {}

  /** Reports a failure on stderr, or as JSON on stdout, and returns the exit status. */
  public static int fail(Throwable problem, boolean json) {
    (json ? System.out : System.err).println(failure(problem, json));
    return statusOf(problem);
  }

  public static String failure(Throwable problem, boolean json) {
    String text =
        problem instanceof IOException
            ? problem + "; check the path and the free disk space"
            : Failure.describe(problem);
    String code =
        CodedFailure.of(
                problem,
                problem instanceof Arguments.Wrong ? CodedFailure.USAGE : CodedFailure.FAILED)
            .code();
    return json
        ? Trees.text(
            Trees.object()
                .put("success", false)
                .putNull("data")
                .put("error", text)
                .put("code", code))
        : "secure-browser: "
            + harmless(text)
            + (problem instanceof CodedFailure ? " [" + code + "]" : "");
  }

  public static int statusOf(Throwable problem) {
    if (problem instanceof CodedFailure coded && coded.code().equals(CodedFailure.NEEDS_APPROVAL)) {
      return 3;
    }
    return problem instanceof Arguments.Wrong ? 2 : 1;
  }

  /** Keeps lines and tabs, and drops what would steer a terminal. */
  public static String harmless(String text) {
    return text.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?");
  }
}
