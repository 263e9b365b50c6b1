package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.Wording;

/** A list of steps, all checked before the first one runs. */
public final class Flow {
  /** A step whose arguments fit its action. */
  record Checked(Action action, ObjectNode arguments) {}

  private static final int MAX_STEPS = 1000;

  private final List<Checked> checked = new ArrayList<>();

  public Flow(UserJson steps) {
    if (!steps.json().isArray() || steps.items().isEmpty() || steps.items().size() > MAX_STEPS) {
      throw steps.error(
          "a flow is a list of 1 to "
              + MAX_STEPS
              + " steps, like [{\"action\": \"goto\", \"url\": \"...\"}]");
    }
    for (UserJson step : steps.items()) {
      try {
        Action action = step.get("action").required(Action::named);
        checked.add(new Checked(action, action.check(step)));
      } catch (Failure e) {
        throw new Arguments.Wrong("step " + (checked.size() + 1) + ": " + e.getMessage());
      }
    }
  }

  /** A flow that a program made. */
  public static Flow of(JsonNode steps) {
    return new Flow(UserJson.parse("the flow", Trees.line(steps)));
  }

  List<Checked> steps() {
    return List.copyOf(checked);
  }

  /** Runs up to the first failure. */
  public FlowOutcome run(
      GateConnection gate,
      Wording words,
      Optional<Path> directory,
      CompletableFuture<Boolean> cancelled,
      Runnable afterStep) {
    List<StepOutcome> outcomes = new ArrayList<>();
    for (Checked next : checked) {
      ActionCall step =
          new ActionCall(
              gate,
              words,
              next.action(),
              next.arguments(),
              directory,
              cancelled,
              new ArrayList<>(),
              Optional.empty());
      StepOutcome outcome = StepOutcome.of(outcomes.size() + 1, step);
      outcomes.add(outcome);
      afterStep.run();
      if (!outcome.success()) {
        break;
      }
    }
    return FlowOutcome.of(outcomes);
  }
}
