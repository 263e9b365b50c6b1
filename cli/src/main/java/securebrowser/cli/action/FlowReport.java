package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import securebrowser.console.CodedFailure;
import securebrowser.console.ErrorOutput;
import securebrowser.console.JsonOutput;

/** Prints how a flow ended, for a person. */
final class FlowReport {
  private FlowReport() {}

  static void print(FlowOutcome outcome) {
    outcome.steps().forEach(step -> print(step, ""));
    end(outcome.next(), outcome.code(), outcome.error().orElse(""));
  }

  static void print(BatchOutcome.Run run) {
    String how =
        run.error().map(error -> "failed at " + error).orElse("done " + run.url().orElse(""));
    System.out.println("Set " + run.set() + ": " + ErrorOutput.harmless(how.strip()));
    run.steps().forEach(step -> print(step, "  "));
  }

  /** Its runs have been printed as they ended. */
  static void print(BatchOutcome outcome) {
    if (outcome.success()) {
      System.out.println(outcome.summary());
    }
    end(outcome.next(), outcome.code(), outcome.summary());
  }

  private static void print(StepOutcome step, String indent) {
    String shown = step.result().map(FlowReport::summary).orElse("failed");
    System.out.println(
        indent + step.step() + ". " + step.action() + ": " + ErrorOutput.harmless(shown));
    step.notes().forEach(note -> System.err.println(indent + "note: " + note));
  }

  private static void end(Optional<JsonNode> next, Optional<String> code, String error) {
    next.ifPresent(
        advice ->
            System.out.println(
                "Next: " + ErrorOutput.harmless(advice.isTextual() ? advice.asText() : "")));
    code.ifPresent(kind -> ErrorOutput.fail(new CodedFailure(kind, error), false));
  }

  private static String summary(JsonNode result) {
    JsonNode shown = result.has("url") ? result.get("url") : result;
    return shown.isObject() && shown.isEmpty() ? "done" : JsonOutput.plain(shown);
  }
}
