package securebrowser.gate.reply;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;

/** Folds each menu that a new page repeats from the last page into one line. */
final class Repeats {
  static final String MARK = "[as before";
  private static final int MIN_LINES = 3;
  private static final int MAX_LINES = 300;
  private static final int MAX_TWINS = 4;
  private static final Set<String> LANDMARKS =
      Set.of("navigation", "banner", "contentinfo", "complementary", "menubar", "toolbar");
  // What a page says of its own subject is shown even if the last one said the same.
  private static final Set<String> CONTENT =
      Set.of(
          "main",
          "heading",
          "paragraph",
          "table",
          "grid",
          "row",
          "cell",
          "gridcell",
          "alert",
          "status",
          "dialog",
          "alertdialog",
          "article");

  private final Snapshot before;
  private final Snapshot page;
  private final List<String> oldShapes;
  private final List<String> shapes;
  private final BitSet unavailable = new BitSet();
  private final List<Snapshot.Line> lines = new ArrayList<>();
  private final Map<String, String> aliases = new HashMap<>();

  /** A line whose ref is {@code unseen} was cut from the last reply, and so is shown. */
  Repeats(Snapshot before, Set<String> unseen, Snapshot page) {
    this.before = before;
    this.page = page;
    oldShapes = shapesOf(before);
    shapes = shapesOf(page);
    Map<String, List<Integer>> known = new HashMap<>();
    for (int i = 0; i < oldShapes.size(); i++) {
      unavailable.set(i, unseen.contains(before.lines().get(i).ref()));
      known.computeIfAbsent(oldShapes.get(i), any -> new ArrayList<>()).add(i);
    }
    for (int i = 0; i < shapes.size(); ) {
      int at = i;
      Optional<Integer> twin =
          known.getOrDefault(shapes.get(i), List.of()).stream()
              .limit(MAX_TWINS)
              .max(Comparator.comparingInt(old -> menuLength(old, at)));
      int length = twin.map(old -> menuLength(old, at)).orElse(0);
      if (length > 0) {
        fold(twin.orElseThrow(), i, length);
      } else {
        lines.add(page.lines().get(i));
      }
      i += Math.max(1, length);
    }
  }

  List<Snapshot.Line> lines() {
    return lines;
  }

  /** For each ref of those menus on the last page, its ref on this one. */
  Map<String, String> aliases() {
    return aliases;
  }

  /**
   * The length of the repeated menu that starts here, or 0. A menu is a run of whole subtrees that
   * is a landmark or mostly links.
   */
  private int menuLength(int old, int first) {
    int top = page.lines().get(first).depth();
    int shift = before.lines().get(old).depth() - top;
    boolean landmark = LANDMARKS.contains(roleAt(first));
    int whole = 0;
    int links = 0;
    for (int n = 0; n < MAX_LINES && old + n < oldShapes.size() && first + n < shapes.size(); n++) {
      int depth = page.lines().get(first + n).depth();
      if (depth < top
          || (landmark && n > 0 && depth == top)
          || unavailable.get(old + n)
          || !shapes.get(first + n).equals(oldShapes.get(old + n))
          || before.lines().get(old + n).depth() != depth + shift
          || (!landmark && CONTENT.contains(roleAt(first + n)))) {
        break;
      }
      links += roleAt(first + n).equals("link") ? 1 : 0;
      boolean ends =
          depthAt(page, first + n + 1) <= top && depthAt(before, old + n + 1) <= top + shift;
      whole = ends && (landmark || (links >= 2 && 3 * links > n)) ? n + 1 : whole;
    }
    return whole >= MIN_LINES ? whole : 0;
  }

  private void fold(int old, int first, int length) {
    unavailable.set(old, old + length);
    List<String> names = new ArrayList<>();
    for (int n = 0; n < length; n++) {
      Snapshot.Line line = page.lines().get(first + n);
      if (!line.ref().isEmpty()) {
        aliases.put(before.lines().get(old + n).ref(), line.ref());
      }
      String words = page.tree().isControl(line.node()) ? page.tree().label(line.node()) : "";
      if (!words.isEmpty()) {
        names.add(Trees.quote(Text.oneLine(words, 30)));
      }
    }
    Snapshot.Line head = page.lines().get(first);
    boolean landmark = LANDMARKS.contains(roleAt(first));
    String range =
        names.isEmpty() || (landmark && !page.tree().name(head.node()).isEmpty())
            ? ""
            : ": " + names.get(0) + " to " + names.get(names.size() - 1);
    lines.add(head.with((landmark ? head.text() + " " : "") + MARK + range + "]"));
  }

  private String roleAt(int line) {
    return page.tree().role(page.lines().get(line).node());
  }

  private static int depthAt(Snapshot page, int line) {
    return line < page.lines().size() ? page.lines().get(line).depth() : -1;
  }

  /** Each line for comparison. A link includes its address, which may have changed. */
  private static List<String> shapesOf(Snapshot page) {
    return page.lines().stream()
        .map(
            line ->
                line.withoutRef()
                    + line.ref().isEmpty()
                    + page.tree().at(line.node()).url().map(page.tree().masker()::text).orElse(""))
        .toList();
  }
}
