package securebrowser.e2e.bench;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Pages of several shapes. Each has the buttons #b0 to #b19 at least, and a click on one shows
 * {@link #done} of its number.
 */
final class Pages {
  static final int BUTTONS = 20;

  private Pages() {}

  static String done(int button) {
    return "Done with " + button + " now";
  }

  static String table(int rows) {
    return "<table><tr><th>Id<th>Name<th>State<th>Action"
        + repeat(
            rows,
            i ->
                "<tr><td>%d<td><a href=/item/%d>Item number %d</a><td id=s%d>Open<td>%s"
                    .formatted(i, i, i, i, button(i)));
  }

  static String small() {
    return repeat(BUTTONS, i -> "<p><span id=s%d>Open</span> %s".formatted(i, button(i)));
  }

  static String article() {
    String paragraph =
        "<p>In the year %1$d the <a href=/town/%1$d>town</a> built a <em>second</em> bridge, which carried"
            + " carts, cattle and the post until the river moved. Its stones went into the walls of the"
            + " market hall, where <a href=/note/%1$d>visitors</a> can still see the masons' marks.";
    return "<nav><ul>"
        + repeat(40, i -> "<li><a href=/topic/%d>Topic %d</a>".formatted(i, i))
        + "</ul></nav><main><h1>Bridges</h1>"
        + repeat(
            BUTTONS,
            i ->
                "<section><h2>Part %d</h2>%s<p id=s%d>Unread</p>%s</section>"
                    .formatted(
                        i, repeat(6, n -> paragraph.formatted(1500 + 6 * i + n)), i, button(i)))
        + "</main>";
  }

  static String form() {
    String fields =
        "<label>Name %1$d <input value='Ann Lee'></label><label>Mail %1$d <input type=email></label>"
            + "<label>Born %1$d <input type=date></label><label>Notes %1$d <textarea></textarea></label>"
            + "<label><input type=checkbox> Member</label><label><input type=radio name=r%1$d> Window</label>"
            + "<label><input type=radio name=r%1$d> Aisle</label><label>Country %1$d <select>"
            + repeat(30, i -> "<option>Country " + i)
            + "</select></label>";
    return "<form>"
        + repeat(
            BUTTONS,
            i ->
                "<fieldset><legend>Guest %d</legend>%s<p id=s%d>Open</p>%s</fieldset>"
                    .formatted(i, fields.formatted(i), i, button(i)))
        + "</form>";
  }

  static String repeat(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining());
  }

  private static String button(int i) {
    return "<button type=button id=b%d onclick=\"s%d.innerText = '%s'\">Finish %d</button>"
        .formatted(i, i, done(i), i);
  }
}
