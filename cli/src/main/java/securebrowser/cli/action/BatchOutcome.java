package securebrowser.cli.action;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.mcp.table.Action;

/**
 * How a flow ended for each of its parameter sets.
 *
 * @param code that of the last run that failed
 * @param runs those that began, in the order of the sets
 * @param next what the flow tells the agent to do afterwards, if every run succeeded
 */
public record BatchOutcome(
    boolean success,
    String summary,
    Optional<String> code,
    List<Run> runs,
    Optional<JsonNode> next) {
  /**
   * One set's run, without the steps that have nothing to tell.
   *
   * @param set counted from 1
   * @param url the last page that it reached
   * @param steps those that read something or have a note
   */
  public record Run(
      int set,
      boolean success,
      Optional<String> url,
      Optional<String> error,
      Optional<String> code,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<StepOutcome> steps) {
    static Run of(int set, FlowOutcome outcome) {
      Optional<String> url =
          outcome.steps().stream()
              .filter(step -> !reads(step))
              .flatMap(step -> step.result().stream())
              .flatMap(page -> Stream.ofNullable(page.path("url").textValue()))
              .reduce((earlier, later) -> later);
      List<StepOutcome> telling =
          outcome.steps().stream()
              .filter(step -> (step.success() && reads(step)) || !step.notes().isEmpty())
              .toList();
      return new Run(set, outcome.success(), url, outcome.error(), outcome.code(), telling);
    }

    private static boolean reads(StepOutcome step) {
      Action action = Action.named(step.action());
      return !action.result.isEmpty() && action != Action.EXPECT;
    }
  }

  static BatchOutcome of(List<Run> runs, int sets, Optional<JsonNode> next) {
    List<Run> failed = runs.stream().filter(run -> !run.success()).toList();
    String summary = "%d of %d sets succeeded".formatted(runs.size() - failed.size(), sets);
    if (!failed.isEmpty()) {
      summary += "; failed: " + failed.stream().map(Run::set).toList();
    }
    if (runs.size() < sets) {
      summary += "; those from set %d on were not run".formatted(runs.size() + 1);
    }
    return new BatchOutcome(
        failed.isEmpty(),
        summary,
        failed.stream().flatMap(run -> run.code().stream()).reduce((earlier, later) -> later),
        runs,
        next.filter(any -> failed.isEmpty()));
  }
}
