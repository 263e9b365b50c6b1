package securebrowser.gate.reply;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import securebrowser.common.Text;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.mask.PageValue;

/** A page's nodes in document order, with where each one's subtree ends. */
final class Tree {
  static final Set<String> FIELDS = Set.of("textbox", "searchbox", "spinbutton", "combobox");
  static final Set<String> TICKS = Set.of("checkbox", "radio", "switch");
  static final Set<String> CONTROLS =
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
  static final Set<String> CELLS = Set.of("cell", "gridcell", "columnheader", "rowheader");
  static final Set<String> TABLES = Set.of("table", "grid", "treegrid");
  static final List<String> STATES =
      List.of(
          "checked",
          "disabled",
          "editable",
          "expanded",
          "active",
          "invalid",
          "level",
          "pressed",
          "selected",
          "unread");

  private static final int MAX_REMARK = 60;

  private final List<Node> nodes;
  private final Masker masker;
  private final int[] ends;
  private final int[] parents;

  Tree(List<Node> nodes, Masker masker) {
    this.nodes = nodes;
    this.masker = masker;
    ends = new int[nodes.size()];
    parents = new int[nodes.size()];
    int open = -1;
    for (int i = 0; i <= nodes.size(); i++) {
      while (open >= 0 && (i == nodes.size() || nodes.get(open).depth() >= nodes.get(i).depth())) {
        ends[open] = i;
        open = parents[open];
      }
      if (i < nodes.size()) {
        parents[i] = open;
        open = i;
      }
    }
  }

  int size() {
    return nodes.size();
  }

  IntStream indexes() {
    return IntStream.range(0, nodes.size());
  }

  IntStream children(int index) {
    return IntStream.iterate(index + 1, child -> child < ends[index], this::end);
  }

  /** One of the facts that the driver has added to a node. */
  <T> Optional<T> more(int index, Function<Node.More, Optional<T>> which) {
    return at(index).more().flatMap(which);
  }

  boolean has(int index, Predicate<Node.More> flag) {
    return at(index).more().filter(flag).isPresent();
  }

  Node at(int index) {
    return nodes.get(index);
  }

  String role(int index) {
    return nodes.get(index).role();
  }

  /** One past its last descendant. */
  int end(int index) {
    return ends[index];
  }

  /** -1 at the top. */
  int parent(int index) {
    return parents[index];
  }

  boolean isLeaf(int index) {
    return ends[index] == index + 1;
  }

  boolean isControl(int index) {
    return FIELDS.contains(role(index))
        || CONTROLS.contains(role(index))
        || at(index).cursor().isPresent()
        || at(index).other().containsKey("editable");
  }

  /** Whether it has a state beyond its level and the focus. */
  boolean hasState(int index) {
    Map<String, PageValue> other = at(index).other();
    return !other.isEmpty()
        && STATES.stream()
            .anyMatch(
                state ->
                    !state.equals("active") && !state.equals("level") && other.containsKey(state));
  }

  /** The nearest node with one of the roles that is, or holds, this one; or -1. */
  int enclosing(int index, Set<String> roles) {
    int above = index;
    while (above >= 0 && !roles.contains(role(above))) {
      above = parents[above];
    }
    return above;
  }

  Masker masker() {
    return masker;
  }

  /** This and all the texts below are masked. */
  String name(int index) {
    return at(index).name().map(masker::text).map(Tree::withoutGlyphs).orElse("");
  }

  String text(int index) {
    Optional<PageText> own = at(index).text();
    if (own.isEmpty()) {
      return "";
    }
    return withoutGlyphs(
        enclosing(index, FIELDS) >= 0 ? masker.fieldValue(own.get()) : masker.text(own.get()));
  }

  /** What a person reads in a node and below it. A name is used only where there is no text. */
  String words(int index) {
    StringJoiner words = new StringJoiner(" ");
    for (int i = index; i < ends[index]; i++) {

      boolean unchosen =
          role(i).equals("option") && !at(i).other().containsKey("selected") && i > index;
      String own =
          TICKS.contains(role(i))
              ? (at(i).other().containsKey("checked") ? "[x]" : "[ ]")
              : at(i).text().isPresent()
                  ? text(i)
                  : isLeaf(i) && !unchosen && !FIELDS.contains(role(i)) ? name(i) : "";
      if (!own.isEmpty()) {
        words.add(own);
      }
    }
    return words.length() == 0 && !FIELDS.contains(role(index)) ? name(index) : words.toString();
  }

  /** A short text that the driver has added to a node. */
  Optional<String> remark(int index, Function<Node.More, Optional<PageText>> which) {
    return more(index, which).map(text -> Text.oneLine(masker.text(text), MAX_REMARK));
  }

  /** A cell's words, or the name of its icon if it shows nothing else. */
  String shown(int cell) {
    return remark(cell, Node.More::icon)
        .map(icon -> "[icon: " + icon + "]")
        .orElseGet(() -> words(cell));
  }

  /** Its name, or else its words. */
  String label(int index) {
    return name(index).isEmpty() ? words(index) : name(index);
  }

  /** An icon font's characters mean nothing outside that font. */
  private static String withoutGlyphs(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= Character.MIN_SURROGATE) {
        return text.replaceAll("(?<!\\S)\\p{Co}+ ?|\\p{Co}+", "").stripTrailing();
      }
    }
    return text;
  }
}
