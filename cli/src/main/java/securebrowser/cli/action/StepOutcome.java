package securebrowser.cli.action;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.console.CodedFailure;

/**
 * How one step of a flow ended: with a result, or with an error and its code.
 *
 * @param step counted from 1
 */
public record StepOutcome(
    int step,
    String action,
    boolean success,
    Optional<JsonNode> result,
    Optional<String> error,
    Optional<String> code,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {
  /** Runs the action. */
  static StepOutcome of(int number, ActionCall step) {
    Optional<JsonNode> result = Optional.empty();
    Optional<CodedFailure> failure = Optional.empty();
    try {
      result = Optional.of(Handlers.run(step));
    } catch (Failure e) {
      failure = Optional.of(CodedFailure.of(e, CodedFailure.FAILED));
    }
    return new StepOutcome(
        number,
        step.action().toString(),
        failure.isEmpty(),
        result,
        failure.map(Failure::describe),
        failure.map(CodedFailure::code),
        step.notes().stream().distinct().toList());
  }
}
