package securebrowser.gate.browser;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Our words for what Playwright says of an element, each with what to do next. */
final class ActionErrors {
  private record Row(Pattern theirs, String ours) {
    Row(String theirs, String ours) {
      this(Pattern.compile(theirs), ours);
    }
  }

  /** By a step of the call log. */
  private static final List<Row> OBSTACLES =
      List.of(
          new Row(
              "element is not visible",
              "the target stayed hidden; first hover over its row, or open its menu or section"),
          new Row(
              "element is outside of the viewport",
              "the target stayed off the screen, where no scrolling reaches; first hover over its row, or open its panel"),
          new Row(
              "element is not enabled|option being selected is not enabled",
              "the target stayed disabled; look at the page for what it needs first"),
          new Row(
              "element is not editable",
              "the field is read-only; click it, since it may open a calendar or a list"),
          new Row("element is not stable", "the target kept moving; try again once it is at rest"),
          new Row(
              ".* intercepts pointer events",
              DriverErrors.COVERED + "; close that, or act on it instead"));

  /** By the first line. */
  private static final List<Row> REFUSALS =
      List.of(
          new Row(
              "Element is not an <input>.*",
              "the target takes no text; name the field itself, by its ref"),
          new Row(
              "Input of type .* cannot be filled",
              "the target takes no text; tick a box, click a button, and upload to a file input"),
          new Row(
              "Cannot type text into input.*",
              "the field takes only a number; write one such as 12 or 3.5"),
          new Row(
              "Malformed value",
              "the field does not take that value; write a date as 2031-12-24, a time as 18:30, both as 2031-12-24T18:30, a colour as #336699, and for a slider one of its steps"),
          new Row("Non-multiple file input.*", "the field takes one file; give only one"),
          new Row(
              ".*webkitdirectory.*",
              "the field takes a whole folder, which cannot be uploaded; look for one that takes files"),
          new Row(
              "Node is not an <input>.*",
              "the target is no field, and so has no value; read its text"),
          new Row(
              "Node is not an HTMLElement",
              "the target is part of a drawing; read the element around it"),
          new Row(
              "Element is not attached.*|Frame was detached.*|Execution context was destroyed.*",
              "the page changed under the action, which may have run; look at the page before you repeat it"),
          new Row(
              ".*(has been closed|Target crashed|Page crashed).*",
              "the tab closed during the action, which may have run; look at the tabs before you repeat it"));

  private ActionErrors() {}

  /** What last kept an action from its element. */
  static Optional<String> obstacleIn(List<String> steps) {
    return steps.stream()
        .flatMap(step -> find(OBSTACLES, step.strip()).stream())
        .reduce((earlier, later) -> later);
  }

  static String refusal(String theirs) {
    return find(REFUSALS, theirs)
        .orElse(
            "the browser could not do that to the target; look at the page, and try another way");
  }

  private static Optional<String> find(List<Row> rows, String theirs) {
    return rows.stream()
        .filter(row -> row.theirs().matcher(theirs).matches())
        .map(Row::ours)
        .findFirst();
  }
}
