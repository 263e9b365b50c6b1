package securebrowser.gate.browser;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Text;
import securebrowser.config.browser.LoadErrors;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ScriptGuard;
import securebrowser.gate.policy.ToolError;

/**
 * Rewrites Playwright's errors. Their call logs quote the page, cut at places that defeat a mask.
 */
final class DriverErrors {
  private static final Pattern REASON =
      Pattern.compile(
          "element is not (visible|enabled|editable|stable)|intercepts pointer events|element is outside of the viewport");

  private static final Pattern FIELD = Pattern.compile("\nat field (\\d{1,6})\\z");

  private DriverErrors() {}

  static ToolError of(String message) {
    Matcher field = FIELD.matcher(message);
    return field.find() ? plain(message).atField(Integer.parseInt(field.group(1))) : plain(message);
  }

  private static ToolError plain(String message) {
    String first =
        message
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^(\\w+\\.\\w+: |async \\w+: )?(Error: )?", "");
    CallLog log = new CallLog(message);
    if (log.sentInput() && first.matches(".*(Timeout \\d+ms exceeded|has been closed|crashed).*")) {
      return ToolError.unanswered();
    }
    if (first.contains(ScriptGuard.REFUSAL.text())) {
      return new ToolError(ToolError.Code.REFUSED, ScriptGuard.REFUSAL);
    }
    if (first.matches(".*is larger than the limit of \\d+ MiB.*")) {
      return ToolError.tooLarge();
    }
    if (first.startsWith("no match: ")) {
      return quoting(
          ToolError.Code.NOT_FOUND,
          "no element matches "
              + Text.quote(first.substring(10))
              + "; take a snapshot for fresh refs, or correct the selector");
    }
    if (first.startsWith("strict mode violation")) {
      return quoting(
          ToolError.Code.AMBIGUOUS,
          "the target matches "
              + first.replaceFirst(".* resolved to (\\d+) elements.*", "$1")
              + " elements; use one's ref, or add >> nth=0");
    }
    if (first.equals("a dialog is open")) {
      return ToolError.dialogOpen();
    }
    if (first.matches("(?s).*Timeout \\d+ms exceeded.*")) {
      Matcher reason = REASON.matcher(message);
      return quoting(
          ToolError.Code.TIMEOUT,
          first.replaceFirst("\\.$", "")
              + (reason.find()
                  ? ": " + reason.group().replace("intercepts", "another element intercepts")
                  : "")
              + (log.beganInput()
                  ? "; the page was slow to answer, so the action may have run. Look at the page before you repeat it"
                  : "; look at the page, or wait for it"));
    }
    if (first.equals("no history")) {
      return quoting(
          ToolError.Code.NAVIGATION,
          "the tab's history has no page in that direction; open one by its URL");
    }
    if (first.startsWith("net::")) {
      return quoting(
          ToolError.Code.NAVIGATION,
          "the page did not load: "
              + first.replace("SOCKS_", "")
              + "; "
              + LoadErrors.explain(first).orElse("check the address"));
    }
    if (first.contains("Unknown key")) {
      return quoting(
          ToolError.Code.BAD_ARGUMENT,
          first + "; name one character, or a key such as Enter, ArrowDown or Control+a");
    }
    if (first.matches(".*(while parsing|not a valid selector|Unknown engine).*")) {
      return quoting(
          ToolError.Code.BAD_ARGUMENT, "the target is neither a ref nor a selector: " + first);
    }
    if (first.equals("[")) {
      return quoting(
          ToolError.Code.BAD_ARGUMENT, "an argument is out of range; see the tool's schema");
    }
    if (first.startsWith("Element is not an <input>")) {
      return quoting(
          ToolError.Code.FAILED, "the target takes no text; name the field itself, by its ref");
    }
    return quoting(ToolError.Code.FAILED, first);
  }

  private static ToolError quoting(ToolError.Code code, String words) {
    return new ToolError(code, PageText.of(words));
  }
}
