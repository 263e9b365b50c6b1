package securebrowser.gate.tools;

import java.util.Optional;
import securebrowser.gate.policy.ToolError;

/**
 * How far a call's action has come. An agent that hears of a failure repeats the action, so a reply
 * must tell what failed: the action, or only what followed it.
 */
enum CallProgress {
  NOT_DONE(""),
  /** Its click or key went to the page, which has not been heard from since. */
  SENT("The input was sent to the page"),
  DONE("The action was done");

  private final String words;

  CallProgress(String words) {
    this.words = words;
  }

  /** For the reply to a later failure. */
  Optional<String> note() {
    return this == NOT_DONE
        ? Optional.empty()
        : Optional.of(words + "; do not repeat it without a look at the page.");
  }

  /** In our own words only, since the page could not be checked for secrets. */
  String unseen(ToolError cause) {
    String why =
        switch (cause.code()) {
          case BROWSER_FAILED ->
              "the page or the browser then stopped answering. The next call starts a new browser, signed in";
          case TIMEOUT -> "the page was then too busy to be read";
          default ->
              cause.isTooLarge()
                  ? "the page was then larger than the limit of 96 MiB"
                  : "the page could not be read afterwards";
        };
    return words + ", but " + why + ". Do not repeat it without a look at the page.";
  }
}
