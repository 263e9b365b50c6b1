package securebrowser.gate.watch;

import java.util.ArrayList;
import java.util.List;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.gate.traffic.Card;
import securebrowser.rules.Field;
import securebrowser.trees.Trees;

/**
 * The question about one held request. A page's text only ever stands right of the bar, on lines
 * that are too short for a terminal of 80 columns to wrap, and without a character that steers one.
 */
final class Prompt {
  private static final int COLUMNS = 64;
  private static final int SCREEN = 23;
  private static final int MAX_LINES = 4;
  private static final int MAX_PATH_LINES = 16;
  private static final String CUT = "[cut: more follows, and is not shown]";

  private final List<String> lines = new ArrayList<>();

  private Prompt() {}

  static String of(RunningGate gate, Card card) {
    Prompt prompt = new Prompt();
    prompt.lines.addAll(List.of("", "A request waits for your answer."));
    prompt.add(
        "Site",
        card.site().map(SiteName::value).orElse("none that is registered")
            + card.account().map(name -> ", as " + name).orElse(""));
    prompt.add(
        "Session",
        gate.session()
            + ", of "
            + gate.caller()
            + gate.task().map(name -> ", task " + name).orElse(""));
    prompt.add("To", card.origin());
    prompt.add("Request", card.method() + " " + card.path(), MAX_PATH_LINES);
    prompt.add("Rule", card.rule());
    prompt.add(
        "Page",
        card.page()
            .map(
                url ->
                    url.startsWith(card.origin() + "/")
                        ? url.substring(card.origin().length())
                        : url)
            .orElse("not known"));
    prompt.add(
        "Control", card.control().orElse("none is known; the page seems to send it by itself"));
    for (Field field : card.fields()) {
      String name =
          field.name().matches("[\\w.?()\\[\\]-]{1,40}")
              ? field.name()
              : Trees.quote(Text.oneLine(field.name(), 60));
      prompt.add("Field", name + " = " + Trees.quote(field.value()));
    }
    if (card.unshown() > 0) {
      prompt.add("Warning", card.unshown() + " more fields are not shown.");
    }
    if (!card.whole()) {
      prompt.add("Warning", "It also sends content that cannot be shown, such as a file.");
    }
    // Many fields must not scroll the request itself away.
    if (prompt.lines.size() > SCREEN) {
      prompt.add("To", card.origin());
      prompt.add("Request", card.method() + " " + card.path(), MAX_PATH_LINES);
    }
    prompt.lines.add("Send it? y: yes; n: no; a: this method and path, for 15 minutes. [y/N/a]");
    return String.join("\n", prompt.lines);
  }

  private void add(String label, String text) {
    add(label, text, MAX_LINES);
  }

  private void add(String label, String text, int maxLines) {
    // A pile of accents would be drawn over the lines above it.
    String rest = Text.oneLine(text, text.length()).replaceAll("(\\p{M}{2})\\p{M}++", "$1?");
    for (int row = 0; row == 0 || !rest.isEmpty(); row++) {
      String shown = row == maxLines ? CUT : fitting(rest);
      lines.add("  %-8s| %s%s".formatted(row == 0 ? label : "", row == 0 ? "" : "  ", shown));
      rest = row == maxLines ? "" : rest.substring(shown.length());
    }
  }

  /** Any character outside ASCII may take two columns. */
  private static String fitting(String text) {
    int end = 0;
    for (int columns = 0; end < text.length() && columns < COLUMNS; ) {
      columns += text.charAt(end) < 128 ? 1 : 2;
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end);
  }
}
