package securebrowser.cli.action;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/**
 * How a flow ended.
 *
 * @param steps those that ran, of which only the last can have failed
 * @param next what a named flow tells the agent to do afterwards
 */
public record FlowOutcome(
    boolean success,
    List<StepOutcome> steps,
    Optional<String> error,
    Optional<String> code,
    Optional<JsonNode> next) {
  static FlowOutcome of(List<StepOutcome> steps) {
    StepOutcome last = steps.get(steps.size() - 1);
    return new FlowOutcome(
        last.success(),
        steps,
        last.error().map(error -> "step %d (%s): %s".formatted(last.step(), last.action(), error)),
        last.code(),
        Optional.empty());
  }

  /** Adds a named flow's advice, which holds only after a success. */
  public FlowOutcome withAdviceOf(Optional<NamedFlow> flow) {
    return success
        ? new FlowOutcome(true, steps, error, code, flow.flatMap(NamedFlow::next))
        : this;
  }
}
