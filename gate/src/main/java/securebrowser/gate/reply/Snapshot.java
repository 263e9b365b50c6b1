package securebrowser.gate.reply;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageValue;

/** A page's accessibility tree as lines of text, masked as they are made. */
public final class Snapshot {
  /** How much of the tree is shown. */
  public enum Detail {
    FULL,
    /** Without plain containers, repeated labels, link URLs, levels and focus. */
    COMPACT,
    /** Only what can be acted on, as a flat list. */
    INTERACTIVE
  }

  /**
   * One line, without its indentation.
   *
   * @param node its index in the tree
   * @param ref the one that it shows, or empty
   * @param quoted whether it is a line of a longer text, and no node
   */
  record Line(int depth, String text, int node, String ref, boolean quoted) {
    String withoutRef() {
      return ref.isEmpty() ? text : text.replace(" [ref=" + ref + "]", "");
    }

    Line with(String other) {
      return new Line(depth, other, node, ref, quoted);
    }

    @Override
    public String toString() {
      return "  ".repeat(Math.min(depth, MAX_INDENT)) + (quoted ? "| " : "- ") + text;
    }
  }

  /**
   * What makes two lines equal: their text, their depth and, with no ref of their own, the nearest
   * ref above them.
   */
  record Key(int depth, String owner, String text) {}

  private static final int MAX_INDENT = 60;
  private static final int MAX_WORDS = 60;
  private static final Set<String> TEXTS = Set.of("generic", "strong", "emphasis");
  // The driver's node for what concerns the whole page.
  private static final String PAGE = "page";

  private final List<Line> lines = new ArrayList<>();
  private final Tree tree;
  private final Detail detail;
  private final Compaction compaction;
  private final TablePositions places;

  public Snapshot(List<Node> nodes, Masker masker, Detail detail) {
    this(nodes, masker, detail, Long.MAX_VALUE);
  }

  /** {@code nodes} is the tree in document order. */
  public Snapshot(List<Node> nodes, Masker masker, Detail detail, long maxDepth) {
    this.tree = new Tree(nodes, masker);
    this.detail = detail;
    this.compaction = new Compaction(tree);
    this.places = new TablePositions(tree);
    int[] depths = new int[tree.size()];
    for (int i = 0; i < tree.size(); i++) {
      int depth = tree.parent(i) < 0 ? 0 : depths[tree.parent(i)];
      boolean shown = depth <= maxDepth && isShown(i);
      if (shown) {
        add(i, detail == Detail.INTERACTIVE ? 0 : depth);
      }
      depths[i] = shown ? depth + 1 : depth;
    }
  }

  List<Line> lines() {
    return lines;
  }

  Set<String> refs() {
    return lines.stream().map(Line::ref).filter(ref -> !ref.isEmpty()).collect(toSet());
  }

  Tree tree() {
    return tree;
  }

  List<Key> keys() {
    List<Key> keys = new ArrayList<>(lines.size());
    for (Line line : lines) {
      int owner = line.ref().isEmpty() ? line.node() : -1;
      while (owner >= 0 && tree.at(owner).ref().isEmpty()) {
        owner = tree.parent(owner);
      }
      keys.add(
          new Key(line.depth(), owner < 0 ? "" : tree.at(owner).ref().orElse(""), line.text()));
    }
    return keys;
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
                excerpt(shown).stream().map(Line::toString).collect(joining("\n")));
  }

  /**
   * The chosen lines with their ancestors. A row or a cell that is not shown whole says where it
   * is.
   */
  List<Line> excerpt(BitSet chosen) {
    BitSet shown = new BitSet();
    for (int i = lines.size() - 1, wantedAbove = 0; i >= 0; i--) {
      if (chosen.get(i) || lines.get(i).depth() < wantedAbove) {
        shown.set(i);
        wantedAbove = lines.get(i).depth();
      }
    }
    List<Line> excerpt = new ArrayList<>();
    int wholeUntil = 0;
    for (int i = shown.nextSetBit(0); i >= 0; i = shown.nextSetBit(i + 1)) {
      Line line = lines.get(i);
      if (i >= wholeUntil
          && tree.role(line.node()).equals("row")
          && shown.nextClearBit(i) >= endOf(i)) {
        wholeUntil = endOf(i);
      }
      boolean head = i == 0 || lines.get(i - 1).node() != line.node();
      String place = head && i >= wholeUntil ? places.alone(line.node()) : "";
      int at = head(line.node()).length();
      excerpt.add(
          place.isEmpty() || line.text().contains(place)
              ? line
              : line.with(line.text().substring(0, at) + place + line.text().substring(at)));
    }
    return excerpt;
  }

  /** One past the last line below this one. */
  int endOf(int line) {
    int end = line + 1;
    while (end < lines.size() && lines.get(end).depth() > lines.get(line).depth()) {
      end++;
    }
    return end;
  }

  /** A node in a sentence: its role, its words and its ref. */
  String describe(int node) {
    if (tree.role(node).equals(PAGE)) {
      return "the page";
    }
    String words = tree.label(node);
    return Text.oneLine(tree.role(node), 40)
        + (words.isEmpty() ? "" : " " + Trees.quote(Text.oneLine(words, MAX_WORDS)))
        + tree.at(node).ref().map(ref -> " [ref=" + Text.oneLine(ref, 20) + "]").orElse("");
  }

  private boolean isShown(int node) {
    return switch (detail) {
      case FULL -> !tree.role(node).equals(PAGE);
      case INTERACTIVE -> tree.isControl(node) && !compaction.isLabel(node);
      case COMPACT -> compaction.keeps(node);
    };
  }

  private void add(int index, int depth) {
    Node node = tree.at(index);
    List<String> properties = new ArrayList<>();
    if (detail == Detail.FULL) {
      node.url().ifPresent(url -> properties.add("/url: " + scalar(tree.masker().text(url))));
      node.placeholder()
          .ifPresent(hint -> properties.add("/placeholder: " + scalar(tree.masker().text(hint))));
    }
    String text = tree.text(index);
    boolean block = text.indexOf('\n') >= 0;
    if (!text.isEmpty() && !block && !properties.isEmpty()) {
      properties.add("text: " + scalar(text));
    }
    boolean opens =
        block || !properties.isEmpty() || (!tree.isLeaf(index) && detail == Detail.FULL);
    String place = detail == Detail.INTERACTIVE ? "" : places.inRow(index);
    lines.add(
        new Line(
            depth,
            head(index) + place + (opens ? ":" : text.isEmpty() ? "" : ": " + scalar(text)),
            index,
            refOf(index),
            false));
    properties.forEach(property -> lines.add(new Line(depth + 1, property, index, "", false)));
    if (block) {
      for (String line : text.lines().toList()) {
        String safe = line.contains("[ref=") ? Trees.quote(line) : line;
        lines.add(new Line(depth + 1, safe, index, "", true));
      }
    }
  }

  /** A node's role, name and marks. */
  private String head(int index) {
    Node node = tree.at(index);
    StringBuilder head =
        new StringBuilder(
            node.role().equals("generic") && isPlainText(index) ? "text" : word(node.role()));
    String name = nameOf(index);
    if (!name.isEmpty()) {
      head.append(' ').append(Trees.quote(name));
    }
    if (node.more().isPresent()) {
      if (name.isEmpty() && tree.words(index).isEmpty()) {
        head.append(mark("hint", tree.remark(index, more -> more.icon().or(more::hint))));
      }
      head.append(mark("value", tree.remark(index, Node.More::value)));
    }
    for (String state : node.other().isEmpty() ? List.<String>of() : Tree.STATES) {
      PageValue reported = node.other().get(state);
      if (reported != null
          && (detail == Detail.FULL || !(state.equals("active") || state.equals("level")))) {
        head.append(mark(state, tree.masker().json(reported)));
      }
    }
    String ref = refOf(index);
    if (!ref.isEmpty()) {
      head.append(" [ref=").append(ref).append(']');
    }
    if (node.cursor().isPresent()
        && (detail == Detail.FULL
            || Compaction.WRAPPERS.contains(node.role())
            || node.role().equals("cell"))) {
      head.append(" [cursor=pointer]");
    }
    node.box()
        .map(box -> " [box=%s,%s,%s,%s]".formatted(box.x(), box.y(), box.width(), box.height()))
        .ifPresent(head::append);
    return head.toString();
  }

  private String nameOf(int index) {
    Node node = tree.at(index);
    if (node.name().isPresent() || detail == Detail.FULL) {
      return tree.name(index);
    }
    boolean flat =
        detail == Detail.INTERACTIVE && !tree.isLeaf(index) && !Tree.FIELDS.contains(node.role());
    if (compaction.folds(index)) {
      return tree.words(index);
    }
    return flat
        ? Text.oneLine(tree.words(index), 200)
        : node.placeholder().map(tree.masker()::text).orElse("");
  }

  /** A compact line has none if it only groups others, or is plain text. */
  private String refOf(int index) {
    Node node = tree.at(index);
    boolean groups =
        detail == Detail.COMPACT
            && !tree.isLeaf(index)
            && Compaction.WRAPPERS.contains(node.role())
            && node.name().isEmpty()
            && !tree.isControl(index)
            && !tree.hasState(index);
    return groups || isPlainText(index) ? "" : word(node.ref().orElse(""));
  }

  /** A masked text keeps its ref, by which it can be captured. */
  private boolean isPlainText(int index) {
    Node node = tree.at(index);
    return detail == Detail.COMPACT
        && TEXTS.contains(node.role())
        && node.text().isPresent()
        && node.name().isEmpty()
        && !tree.isControl(index)
        && !tree.hasState(index)
        && !tree.has(index, Node.More::handled)
        && !tree.text(index).contains("[masked");
  }

  /** A role or a ref is Playwright's word, and is checked all the same. */
  private static String word(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (i > 40 || text.charAt(i) < '-' || text.charAt(i) > 'z') {
        return Text.oneLine(text, 40);
      }
    }
    return text;
  }

  private static String mark(String name, Optional<String> remark) {
    return remark.map(text -> " [" + name + "=" + Trees.quote(text) + "]").orElse("");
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
