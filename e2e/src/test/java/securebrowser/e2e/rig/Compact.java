package securebrowser.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the compact snapshot of the current page against the full one. */
public final class Compact {
  private static final Pattern LINE =
      Pattern.compile(
          " *- (\\w+)(?: (\"(?:[^\"\\\\]++|\\\\.)*+\"))?((?: \\[[^]]*+])*+)(?:: ?(.*))?");
  private static final Pattern KEPT_REF =
      Pattern.compile(
          "link|button|checkbox|radio|switch|slider|tab|option|listbox|menuitem.*|treeitem|textbox|searchbox|spinbutton|combobox|cell|gridcell|columnheader|rowheader|row");

  private Compact() {}

  public static void assertTrue(Agent agent) {
    assertTrue(Machine.shared(), agent);
  }

  /** Every text, state and control is kept in its order, and every cell is kept in its row. */
  public static void assertTrue(Machine machine, Agent agent) {
    String full = snapshot(machine, agent, false);
    String compact = snapshot(machine, agent, true);
    String words = compact.replace("\\", "");
    int at = 0;
    for (String line : full.lines().toList()) {
      Matcher node = LINE.matcher(line);
      if (!node.matches()) {
        continue;
      }
      for (String text :
          Stream.of(node.group(2), node.group(4)).filter(Objects::nonNull).toList()) {
        assertThat(words).as(line).contains(text.replaceAll("^\"|\"$|\\\\", ""));
      }
      String marks = node.group(3).replaceAll(" \\[(active|level=\\d|cursor=pointer)]", "");
      if (!marks.isEmpty()
          && (KEPT_REF.matcher(node.group(1)).matches() || !marks.startsWith(" [ref="))) {
        at = compact.indexOf(marks, at);
        assertThat(at).as("%s in%n%s", line, compact).isNotNegative();
      }
    }
    assertThat(rowsOf(compact)).isEqualTo(rowsOf(full));
  }

  private static String snapshot(Machine machine, Agent agent, boolean compact) {
    return machine
        .dev(
            "cat "
                + Agent.file(
                    agent.call("browser_snapshot", "compact", compact, "filename", "tree.txt")))
        .ok();
  }

  private static List<String> rowsOf(String snapshot) {
    return Pattern.compile("(?m)^ *- (row|cell|gridcell|columnheader|rowheader)\\b")
        .matcher(snapshot)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
