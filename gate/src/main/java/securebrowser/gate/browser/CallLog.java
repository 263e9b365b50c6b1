package securebrowser.gate.browser;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads from the steps that Playwright lists under an error how far the action had come. */
final class CallLog {
  private static final Pattern POINTER =
      Pattern.compile("performing (click|dblclick|tap|hover) action");
  private static final Pattern TRIES_AGAIN =
      Pattern.compile(
          "retrying .* action|.* intercepts pointer events|element was detached from the DOM.*");
  private static final Pattern BEGINS_INPUT =
      Pattern.compile(
          "performing .* action|attempting (fill|select option) action|elementHandle\\..*");

  private final List<String> steps;

  CallLog(String message) {
    steps =
        message
            .lines()
            .dropWhile(line -> !line.equals("Call log:"))
            .map(line -> line.replaceAll("\\e\\[\\d+m", "").replaceFirst("^ *(- |\\d+ × )", ""))
            .toList();
  }

  /** Whether the click or the key went to the page, so that only the wait afterwards failed. */
  boolean sentInput() {
    boolean onePress = steps.stream().anyMatch(step -> step.startsWith("elementHandle.press("));
    boolean sent = false;
    for (String step : steps) {
      if (POINTER.matcher(step).matches() || (onePress && step.equals("performing key action"))) {
        sent = true;
      } else if (TRIES_AGAIN.matcher(step).matches()) {
        // Playwright keeps a click from the page if it would hit another element.
        sent = false;
      }
    }
    return sent;
  }

  Optional<String> obstacle() {
    return ActionErrors.obstacleIn(steps);
  }

  /** Whether the action had its element, and may have changed it. */
  boolean beganInput() {
    return steps.stream().anyMatch(BEGINS_INPUT.asMatchPredicate())
        && steps.stream().noneMatch(TRIES_AGAIN.asMatchPredicate());
  }
}
