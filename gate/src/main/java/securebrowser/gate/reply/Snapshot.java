package securebrowser.gate.reply;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import securebrowser.common.Text;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.PageValue;
import securebrowser.trees.Trees;

/** A page's accessibility tree as lines of text, masked as they are made. */
public final class Snapshot {
  /** How much of the tree is shown. */
  public enum Detail {
    FULL,
    /** Without empty containers, repeated labels, link URLs, levels and focus. */
    COMPACT,
    /** Only what can be acted on, as a flat list. */
    INTERACTIVE
  }

  /** One line, without its indentation. */
  record Line(int depth, String text) {
    @Override
    public String toString() {
      return "  ".repeat(Math.min(depth, MAX_INDENT)) + "- " + text;
    }
  }

  private static final int MAX_INDENT = 60;
  private static final Set<String> FIELDS =
      Set.of("textbox", "searchbox", "spinbutton", "combobox");
  private static final Set<String> CONTROLS =
      Set.of(
          "link",
          "button",
          "checkbox",
          "radio",
          "switch",
          "slider",
          "tab",
          "option",
          "listbox",
          "menuitem",
          "menuitemcheckbox",
          "menuitemradio",
          "treeitem");
  private static final Set<String> WRAPPERS =
      Set.of(
          "generic",
          "group",
          "list",
          "listitem",
          "rowgroup",
          "cell",
          "paragraph",
          "img",
          "separator",
          "none",
          "presentation");
  private static final Set<String> LABEL_PARTS = Set.of("generic", "text", "img", "strong");
  private static final List<String> STATES =
      List.of(
          "checked", "disabled", "expanded", "active", "invalid", "level", "pressed", "selected");

  private final List<Line> lines = new ArrayList<>();
  private final Masker masker;
  private final Detail detail;

  public Snapshot(List<Node> nodes, Masker masker, Detail detail) {
    this(nodes, masker, detail, Long.MAX_VALUE);
  }

  /** {@code nodes} is the tree in document order. */
  public Snapshot(List<Node> nodes, Masker masker, Detail detail, long maxDepth) {
    this.masker = masker;
    this.detail = detail;
    Deque<Integer> shownAbove = new ArrayDeque<>();
    Optional<Node> field = Optional.empty();
    Optional<Node> control = Optional.empty();
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      while (!shownAbove.isEmpty() && shownAbove.peek() >= node.depth()) {
        shownAbove.pop();
      }
      field = outermost(field, node, FIELDS);
      control = outermost(control, node, CONTROLS);
      boolean parent = i + 1 < nodes.size() && nodes.get(i + 1).depth() > node.depth();
      if (shownAbove.size() <= maxDepth
          && isShown(node, parent)
          && (detail == Detail.FULL || !repeats(node, control))) {
        add(node, detail == Detail.INTERACTIVE ? 0 : shownAbove.size(), parent, field.isPresent());
        shownAbove.push(node.depth());
      }
    }
  }

  List<Line> lines() {
    return lines;
  }

  @Override
  public String toString() {
    return lines.stream().map(Line::toString).collect(joining("\n"));
  }

  /** The lines that match, each under its ancestors and beside its neighbours. */
  public String find(Predicate<String> matches, long limit) {
    int[] found =
        IntStream.range(0, lines.size()).filter(i -> matches.test(lines.get(i).text())).toArray();
    BitSet shown = new BitSet();
    IntStream.of(found)
        .limit(limit)
        .forEach(i -> shown.set(Math.max(0, i - 2), Math.min(lines.size(), i + 3)));
    return found.length == 0
        ? "No matches found."
        : "Found %d match%s%s:\n%s"
            .formatted(
                found.length,
                found.length == 1 ? "" : "es",
                found.length > limit ? " (showing the first " + limit + ")" : "",
                excerpt(shown));
  }

  /** The chosen lines with their ancestors. */
  String excerpt(BitSet chosen) {
    Deque<String> excerpt = new ArrayDeque<>();
    int wantedAbove = 0;
    for (int i = lines.size() - 1; i >= 0; i--) {
      if (chosen.get(i) || lines.get(i).depth() < wantedAbove) {
        excerpt.push(lines.get(i).toString());
        wantedAbove = lines.get(i).depth();
      }
    }
    return String.join("\n", excerpt);
  }

  /** The outermost node with one of the roles that is, or holds, {@code node}. */
  private static Optional<Node> outermost(Optional<Node> last, Node node, Set<String> roles) {
    return last.filter(above -> node.depth() > above.depth())
        .or(() -> Optional.of(node).filter(own -> roles.contains(own.role())));
  }

  /** Whether a node is only part of the label of the control around it. */
  private static boolean repeats(Node node, Optional<Node> control) {
    PageText own = node.text().or(node::name).orElse(PageText.EMPTY);
    return LABEL_PARTS.contains(node.role())
        && control.flatMap(Node::name).filter(label -> label.contains(own)).isPresent();
  }

  private boolean isShown(Node node, boolean parent) {
    String role = node.role();
    boolean control = FIELDS.contains(role) || CONTROLS.contains(role) || node.cursor().isPresent();
    return switch (detail) {
      case FULL -> true;
      case INTERACTIVE -> control;
      case COMPACT ->
          control
              || node.text().isPresent()
              || node.name().isPresent()
              || (parent && !WRAPPERS.contains(role));
    };
  }

  private void add(Node node, int depth, boolean parent, boolean inField) {
    List<Line> below = new ArrayList<>();
    if (detail == Detail.FULL) {
      node.url()
          .ifPresent(url -> below.add(new Line(depth + 1, "/url: " + scalar(masker.text(url)))));
      node.placeholder()
          .ifPresent(
              hint -> below.add(new Line(depth + 1, "/placeholder: " + scalar(masker.text(hint)))));
    }
    String text =
        node.text()
            .map(own -> scalar(inField ? masker.fieldValue(own) : masker.text(own)))
            .orElse("");
    if (!text.isEmpty() && !below.isEmpty()) {
      below.add(new Line(depth + 1, "text: " + text));
    }
    boolean opens = !below.isEmpty() || (parent && detail == Detail.FULL);
    lines.add(new Line(depth, head(node) + (opens ? ":" : text.isEmpty() ? "" : ": " + text)));
    lines.addAll(below);
  }

  /** A node's role, name and marks. */
  private String head(Node node) {
    StringBuilder head = new StringBuilder(Text.oneLine(node.role(), 40));
    node.name()
        .or(() -> node.placeholder().filter(any -> detail != Detail.FULL))
        .filter(name -> !name.isEmpty())
        .ifPresent(name -> head.append(' ').append(Trees.quote(masker.text(name))));
    for (String state : STATES) {
      PageValue reported = node.other().get(state);
      if (reported != null && (detail == Detail.FULL || !state.matches("active|level"))) {
        head.append(mark(state, masker.json(reported)));
      }
    }
    node.ref().ifPresent(ref -> head.append(" [ref=").append(Text.oneLine(ref, 20)).append(']'));
    if (node.cursor().isPresent() && (detail == Detail.FULL || WRAPPERS.contains(node.role()))) {
      head.append(" [cursor=pointer]");
    }
    node.box()
        .ifPresent(
            box ->
                head.append(
                    " [box=%s,%s,%s,%s]".formatted(box.x(), box.y(), box.width(), box.height())));
    return head.toString();
  }

  private static String mark(String state, JsonNode value) {
    if (value.isBoolean() || value.isNull()) {
      return value.booleanValue() ? " [" + state + "]" : "";
    }
    return " [" + state + "=" + Text.oneLine(value.asText(), 20) + "]";
  }

  // Quoted where page text could pass for a line of the tree, or for a ref.
  private static String scalar(String text) {
    return text.indexOf('\n') >= 0
            || text.indexOf('\r') >= 0
            || text.contains("[ref=")
            || text.startsWith("\"")
        ? Trees.quote(text)
        : text;
  }
}
