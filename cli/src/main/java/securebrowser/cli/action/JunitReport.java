package securebrowser.cli.action;

import java.util.List;
import java.util.Optional;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Action;

/**
 * A flow as a JUnit report: a case for each expect step, and one for any other step that failed.
 */
final class JunitReport {
  private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

  private final String name;
  private final StringBuilder cases = new StringBuilder();
  private int tests;
  private int failures;
  private int errors;
  private int skipped;

  private JunitReport(String name) {
    this.name = name;
  }

  static String of(String name, Flow flow, FlowOutcome outcome) {
    return DECLARATION + suite(name, flow, outcome);
  }

  /** Joins what {@link #suite} gave for several runs. */
  static String ofSuites(List<String> suites) {
    return DECLARATION + "<testsuites>\n" + String.join("", suites) + "</testsuites>\n";
  }

  static String suite(String name, Flow flow, FlowOutcome outcome) {
    JunitReport report = new JunitReport(name);
    List<Flow.Checked> steps = flow.steps();
    for (int i = 0; i < steps.size(); i++) {
      report.add(i + 1, steps.get(i), outcome.steps().stream().skip(i).findFirst());
    }
    return """
        <testsuite name="%s" errors="%d" failures="%d" skipped="%d" tests="%d">
        %s</testsuite>
        """
        .formatted(
            xml(name), report.errors, report.failures, report.skipped, report.tests, report.cases);
  }

  private void add(int number, Flow.Checked step, Optional<StepOutcome> outcome) {
    String title = "step " + number + ": " + step.action();
    Optional<String> error = outcome.flatMap(StepOutcome::error);
    if (step.action() == Action.EXPECT) {
      title += " " + Trees.text(step.arguments());
      if (outcome.isEmpty()) {
        skipped++;
        addCase(title, element("skipped", "an earlier step failed"));
      } else if (error.isPresent()) {
        failures++;
        addCase(title, element("failure", error.get()));
      } else {
        addCase(title, "");
      }
    } else if (error.isPresent()) {
      errors++;
      addCase(title, element("error", error.get()));
    }
  }

  private void addCase(String title, String content) {
    tests++;
    cases.append(
        "  <testcase classname=\"%s\" name=\"%s\">%s</testcase>\n"
            .formatted(xml(name), xml(title), content));
  }

  private static String element(String kind, String message) {
    return "<%s message=\"%s\"/>".formatted(kind, xml(message));
  }

  private static String xml(String text) {
    return Text.oneLine(text, 2000)
        .replaceAll("[\\uFFFE\\uFFFF]", "?")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
