package securebrowser.gate.flow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.StepKey;
import securebrowser.mcp.table.Tool;

/** Notes one call as steps: its targets before it runs, and its secrets once it has. */
public final class StepRecorder {
  private record Draft(Step step, boolean typesASecret) {}

  private final List<Draft> drafts = new ArrayList<>();
  private final Map<String, Optional<String>> selectors = new HashMap<>();
  private Optional<String> leftOut = Optional.empty();

  /** {@code givesInput} says whether the call gives the page anything, such as a text. */
  public void before(Tool tool, ObjectNode arguments, boolean givesInput, Supplier<Targets> page) {
    if (!CallSteps.isAction(tool, arguments)) {
      return;
    }
    List<Step> steps = CallSteps.of(tool, arguments);
    String name = tool.functionIn(arguments).map(Object::toString).orElse(tool.toString());
    if (steps.isEmpty()) {
      leftOut = Optional.of(name + ", because no step can do the same");
    }
    for (Step step : steps) {
      // A later field of a form may appear only when the earlier ones are filled.
      boolean waits = tool != Tool.BROWSER_FILL_FORM;
      boolean secret =
          givesInput
              && step.action() != Action.DIALOG
              && step.typed().stream().anyMatch(key -> !step.text(key).isEmpty())
              && page.get()
                  .takesASecret(step.elements().stream().findFirst().map(step::text), waits);
      if (replaceRefs(step, page)) {
        drafts.add(new Draft(step, secret));
      } else {
        leftOut = Optional.of(step.action() + ", because no selector was found for its element");
      }
    }
  }

  /** For a call that was done on that {@code page}. */
  public void after(StepHistory history, Optional<PageText> page, Masker masker) {
    drafts.forEach(draft -> history.add(draft.step(), draft.typesASecret(), page, masker));
    leftOut.ifPresent(history::leaveOut);
  }

  private boolean replaceRefs(Step step, Supplier<Targets> page) {
    for (StepKey key : step.elements()) {
      if (Targets.isRef(step.text(key))) {
        Optional<String> selector =
            selectors.computeIfAbsent(step.text(key), ref -> page.get().lasting(ref));
        if (selector.isEmpty()) {
          return false;
        }
        step.values().put(key.name(), selector.get());
      }
    }
    return true;
  }
}
