package securebrowser.cli.action;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import securebrowser.cli.client.GateConnection;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.mcp.table.Action;

/** A flow with a list of parameter sets, all checked before the first one runs. */
public final class FlowBatch {
  private static final int MAX_SETS = 1000;
  // By then the fault is hardly in the values, and each further run may leave work half done.
  private static final int MAX_FAILURES_IN_A_ROW = 3;
  // After these, a person or the session stands in the way of every run.
  private static final Set<String> FINAL =
      Set.of(CodedFailure.NEEDS_APPROVAL, CodedFailure.CANCELLED, CodedFailure.ENDED, "taken_over");

  private final NamedFlow flow;
  private final List<ObjectNode> sets = new ArrayList<>();

  /** {@code shared} has the values for a set that does not give its own. */
  public FlowBatch(NamedFlow flow, UserJson list, ObjectNode shared) {
    this.flow = flow;
    if (!list.json().isArray() || list.json().isEmpty() || list.json().size() > MAX_SETS) {
      throw list.error(
          "must be a list of 1 to %d parameter sets, like [{\"id\": 7}, {\"id\": 8}]"
              .formatted(MAX_SETS));
    }
    for (UserJson set : list.items()) {
      String which = "set " + (sets.size() + 1);
      if (!set.json().isObject()) {
        throw set.error(which + " must be an object, in { }");
      }
      ObjectNode values = shared.deepCopy();
      set.names(Integer.MAX_VALUE).stream()
          .filter(name -> set.get(name).isPresent())
          .forEach(name -> values.set(name, set.get(name).json()));
      try {
        flow.with(values);
      } catch (Failure e) {
        throw new Arguments.Wrong(Failure.describe(set.error(which + ": " + Failure.describe(e))));
      }
      sets.add(values);
    }
  }

  /** Runs the flow for each set, and tells {@code report} of each as it ends. */
  public BatchOutcome run(
      GateConnection gate, Function<Flow, FlowOutcome> runner, Consumer<BatchOutcome.Run> report) {
    List<BatchOutcome.Run> runs = new ArrayList<>();
    int inARow = 0;
    for (ObjectNode values : sets) {
      Flow filled = flow.with(values);
      if (inARow > 0 && filled.steps().get(0).action() == Action.GOTO) {
        replaceTab(gate);
      }
      FlowOutcome outcome = runner.apply(filled);
      runs.add(BatchOutcome.Run.of(runs.size() + 1, outcome));
      report.accept(runs.get(runs.size() - 1));
      inARow = outcome.success() ? 0 : inARow + 1;
      if (inARow == MAX_FAILURES_IN_A_ROW || outcome.code().filter(FINAL::contains).isPresent()) {
        break;
      }
    }
    return BatchOutcome.of(runs, sets.size(), flow.next());
  }

  /** A run that failed may have left a dialog open, or a page that asks before it is left. */
  private static void replaceTab(GateConnection gate) {
    try {
      Tab[] tabs = gate.read("tabs", Tab[].class);
      Optional<Integer> old =
          IntStream.range(0, tabs.length).filter(i -> tabs[i].current()).boxed().findFirst();
      if (old.isPresent()) {
        ObjectNode opening = Trees.object().put("action", "new");
        // Or the runs that follow would be signed in.
        tabs[old.get()].isolatedContext().ifPresent(name -> opening.put("isolatedContext", name));
        gate.structured("browser_tabs", opening);
        gate.structured(
            "browser_tabs", Trees.object().put("action", "close").put("index", old.get()));
      }
    } catch (Failure refused) {
      // The next run uses the tab as it is, and reports whatever stands in its way.
    }
  }
}
