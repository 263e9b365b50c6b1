package securebrowser.gate.reply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.common.Text;
import securebrowser.common.json.Json;
import securebrowser.gate.mask.Masker;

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
  private static final List<String> STATES =
      List.of(
          "checked", "disabled", "expanded", "active", "invalid", "level", "pressed", "selected");

  private final List<Line> lines = new ArrayList<>();
  private final Masker masker;
  private final Detail detail;

  /** {@code nodes} is the tree in document order, each with its depth. */
  public Snapshot(Json nodes, Masker masker, Detail detail, long maxDepth) {
    this.masker = masker;
    this.detail = detail;
    Deque<Long> shownAbove = new ArrayDeque<>();
    long fieldDepth = Long.MAX_VALUE;
    Json control = Json.MISSING;
    for (int i = 0; i < nodes.items().size(); i++) {
      Json node = nodes.get(i);
      long depth = node.get("depth").asLong();
      while (!shownAbove.isEmpty() && shownAbove.peek() >= depth) {
        shownAbove.pop();
      }
      fieldDepth =
          depth > fieldDepth
              ? fieldDepth
              : FIELDS.contains(node.get("role").asString("")) ? depth : Long.MAX_VALUE;
      boolean parent = nodes.get(i + 1).get("depth").asLong(0) > depth;
      control =
          depth > control.get("depth").asLong(Long.MAX_VALUE)
              ? control
              : CONTROLS.contains(node.get("role").asString("")) ? node : Json.MISSING;
      if (shownAbove.size() <= maxDepth
          && isShown(node, parent)
          && (detail == Detail.FULL || !repeats(node, control))) {
        add(
            node,
            detail == Detail.INTERACTIVE ? 0 : shownAbove.size(),
            parent,
            depth >= fieldDepth);
        shownAbove.push(depth);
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

  /** Whether a node is only part of the label of the control around it. */
  private static boolean repeats(Json node, Json control) {
    return control.has("name")
        && node.get("role").asString("").matches("generic|text|img|strong")
        && control
            .get("name")
            .asString()
            .contains(node.get("text").asString(node.get("name").asString("")));
  }

  private boolean isShown(Json node, boolean parent) {
    String role = node.get("role").asString("");
    boolean control = FIELDS.contains(role) || CONTROLS.contains(role) || node.has("cursor");
    return switch (detail) {
      case FULL -> true;
      case INTERACTIVE -> control;
      case COMPACT ->
          control || node.has("text") || node.has("name") || (parent && !WRAPPERS.contains(role));
    };
  }

  private void add(Json node, int depth, boolean parent, boolean inField) {
    StringBuilder line = new StringBuilder(Text.oneLine(node.get("role").asString(""), 40));
    String name =
        node.get("name")
            .asString(detail == Detail.FULL ? "" : node.get("placeholder").asString(""));
    if (!name.isEmpty()) {
      line.append(' ').append(Json.of(masker.text(name)));
    }
    for (String state : STATES) {
      Json value = node.get(state);
      if (value.isPresent()
          && !value.equals(Json.of(false))
          && (detail == Detail.FULL || !state.matches("active|level"))) {
        line.append(" [")
            .append(state)
            .append(value.isTrue() ? "" : "=" + Text.oneLine(value.asString(value.toString()), 20))
            .append(']');
      }
    }
    if (node.has("ref")) {
      line.append(" [ref=").append(Text.oneLine(node.get("ref").asString(), 20)).append(']');
    }
    if (node.has("cursor")
        && (detail == Detail.FULL || WRAPPERS.contains(node.get("role").asString("")))) {
      line.append(" [cursor=pointer]");
    }
    if (node.has("box")) {
      line.append(
          Stream.of("x", "y", "width", "height")
              .map(key -> Long.toString(node.get("box").get(key).asLong()))
              .collect(joining(",", " [box=", "]")));
    }
    List<Line> below = new ArrayList<>();
    for (String key : detail == Detail.FULL ? List.of("url", "placeholder") : List.<String>of()) {
      if (node.has(key)) {
        below.add(
            new Line(depth + 1, "/" + key + ": " + scalar(masker.text(node.get(key).asString()))));
      }
    }
    String text = node.get("text").asString("");
    text = text.isEmpty() ? "" : scalar(inField ? masker.fieldValue(text) : masker.text(text));
    if (!text.isEmpty() && !below.isEmpty()) {
      below.add(new Line(depth + 1, "text: " + text));
    }
    lines.add(
        new Line(
            depth,
            line
                + (!below.isEmpty() || (parent && detail == Detail.FULL)
                    ? ":"
                    : text.isEmpty() ? "" : ": " + text)));
    lines.addAll(below);
  }

  // Quoted where page text could pass for a line of the tree, or for a ref.
  private static String scalar(String text) {
    return text.indexOf('\n') >= 0
            || text.indexOf('\r') >= 0
            || text.contains("[ref=")
            || text.startsWith("\"")
        ? Json.of(text).toString()
        : text;
  }
}
