package securebrowser.gate.reply;

import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.PageText;

/**
 * Which nodes a compact snapshot keeps: every text, state and control, and the containers that show
 * what belongs together.
 */
final class Compaction {
  static final Set<String> WRAPPERS =
      Set.of(
          "generic",
          "group",
          "list",
          "listitem",
          "rowgroup",
          "paragraph",
          "img",
          "separator",
          "none",
          "presentation");
  private static final Set<String> GROUPS = Set.of("listitem", "list", "paragraph", "group");
  private static final Set<String> LABEL_PARTS =
      Set.of("generic", "text", "img", "strong", "emphasis");

  private static final Set<String> KEPT_WHEN_EMPTY =
      Set.of(
          "row",
          "definition",
          "term",
          "progressbar",
          "meter",
          "scrollbar",
          "iframe",
          "dialog",
          "alertdialog");

  // An icon font's characters, which are no words.
  private static final Pattern ONLY_GLYPHS = Pattern.compile("\\A\\p{Co}[\\s\\p{Co}]*+\\z");

  private final Tree tree;
  private final BitSet kept = new BitSet();
  private final BitSet labels = new BitSet();
  private final BitSet folded = new BitSet();
  // How many kept nodes would hang directly under each.
  private final int[] below;

  Compaction(Tree tree) {
    this.tree = tree;
    below = new int[tree.size()];
    for (int i = 0; i < tree.size(); i++) {
      if (!tree.isLeaf(i)
          && (Tree.CONTROLS.contains(tree.role(i)) || tree.role(i).equals("heading"))) {
        findLabel(i);
      }
    }
    for (int i = 0; i < tree.size(); i++) {
      String role = tree.role(i);
      if (Tree.FIELDS.contains(role) || Tree.TICKS.contains(role) || role.equals("slider")) {
        findLabelBeside(i);
      }
    }
    for (int i = tree.size() - 1; i >= 0; i--) {
      for (int child = i + 1, before = -1;
          child < tree.end(i);
          before = child, child = tree.end(child)) {
        if (before >= 0 && areAlike(before, child)) {
          kept.set(before);
          kept.set(child);
        }
      }
      for (int child = i + 1; child < tree.end(i); child = tree.end(child)) {
        below[i] += kept.get(child) ? 1 : below[child];
      }
      kept.set(i, !labels.get(i) && isInformative(i));
    }
  }

  boolean keeps(int node) {
    return kept.get(node);
  }

  /** Whether all that is below it is its label, which then stands as its name. */
  boolean folds(int node) {
    return folded.get(node);
  }

  /** Whether it is only part of the label of the control around it. */
  boolean isLabel(int node) {
    return labels.get(node);
  }

  private void findLabel(int control) {
    Optional<PageText> name = tree.at(control).name();
    IntPredicate part =
        i -> mayBeLabel(i) && tree.at(i).text().filter(text -> text.contains("\n")).isEmpty();
    IntStream inside = IntStream.range(control + 1, tree.end(control));
    if (name.isPresent()) {
      inside
          .filter(part)
          .filter(
              i ->
                  Stream.of(tree.at(i).name(), tree.at(i).text())
                      .flatMap(Optional::stream)
                      .allMatch(name.get()::contains))
          .forEach(labels::set);
    } else if (inside.allMatch(
        part.and(
            i -> tree.at(i).name().isEmpty() || (tree.isLeaf(i) && tree.at(i).text().isEmpty())))) {
      folded.set(control);
      labels.set(control + 1, tree.end(control));
    }
  }

  /** The text just before or after a field, if it is that field's name and no more. */
  private void findLabelBeside(int field) {
    Optional<PageText> name = tree.at(field).name();
    for (int i : new int[] {tree.end(field), field - 1}) {
      if (name.isPresent()
          && i >= 0
          && i < tree.size()
          && tree.isLeaf(i)
          && mayBeLabel(i)
          && !labels.get(i)
          && tree.at(i).name().isEmpty()
          && tree.at(i)
              .text()
              .filter(text -> text.contains(name.get()) && name.get().contains(text))
              .isPresent()) {
        labels.set(i);
        return;
      }
    }
  }

  private boolean mayBeLabel(int i) {
    return LABEL_PARTS.contains(tree.role(i)) && !tree.isControl(i) && !tree.hasState(i);
  }

  private boolean isInformative(int i) {
    Node node = tree.at(i);
    String role = node.role();
    if (tree.isControl(i)
        || Tree.CELLS.contains(role)
        || tree.hasState(i)
        || hasWords(node.name())
        || hasWords(node.text())) {
      return true;
    }
    if (!WRAPPERS.contains(role)) {
      return below[i] > 0 || folded.get(i) || KEPT_WHEN_EMPTY.contains(role);
    }
    return below[i] > 1 && GROUPS.contains(role);
  }

  /**
   * Two plain boxes that begin alike are cards or rows, whose contents must not run together. A row
   * of buttons does not count.
   */
  private boolean areAlike(int one, int other) {
    if (!tree.role(one).equals("generic")
        || !tree.role(other).equals("generic")
        || below[one] <= 1
        || below[other] <= 1
        || labels.get(one)) {
      return false;
    }
    String first = tree.role(kept.nextSetBit(one + 1));
    return first.equals(tree.role(kept.nextSetBit(other + 1)))
        && kept.get(one + 1, tree.end(one)).stream()
            .mapToObj(i -> tree.role(one + 1 + i))
            .anyMatch(role -> !role.equals(first) || !Tree.CONTROLS.contains(role));
  }

  private static boolean hasWords(Optional<PageText> text) {
    return text.isPresent() && !text.get().isEmpty() && !text.get().has(ONLY_GLYPHS);
  }
}
