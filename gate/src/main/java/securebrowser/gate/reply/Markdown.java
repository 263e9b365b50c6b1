package securebrowser.gate.reply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageValue;

/** A page's content as Markdown, made from its detailed tree. A page's text stays text in it. */
public final class Markdown {
  private static final int MAX_DEPTH = 200;
  private static final Set<String> INLINE =
      Set.of(
          "text",
          "link",
          "strong",
          "emphasis",
          "code",
          "img",
          "time",
          "mark",
          "deletion",
          "insertion",
          "subscript",
          "superscript",
          "button");
  private static final Pattern SPECIAL =
      Pattern.compile(
          "\\[masked: [a-z -]+]|([\\\\`*\\[\\]<|]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}]))");

  private final Tree tree;

  private Markdown(Tree tree) {
    this.tree = tree;
  }

  public static String of(List<Node> nodes, Masker masker) {
    return String.join("\n\n", new Markdown(new Tree(nodes, masker)).blocks(0, nodes.size()));
  }

  /** Inline nodes that follow each other make one paragraph. */
  private List<String> blocks(int from, int to) {
    List<String> blocks = new ArrayList<>();
    for (int i = from; i < to; ) {
      int start = i;
      while (i < to && isInline(i)) {
        i = tree.end(i);
      }
      if (i > start) {
        blocks.add(paragraph(inlines(start, i)));
      } else {
        blocks.addAll(block(i));
        i = tree.end(i);
      }
    }
    blocks.removeIf(String::isBlank);
    return blocks;
  }

  private List<String> block(int i) {
    String role = tree.role(i);
    if (tree.has(i, Node.More::preformatted)
        || (tree.text(i).contains("\n") && Tree.FIELDS.contains(role))) {
      String fence = fence(tree.text(i), 3);
      return List.of(fence + "\n" + tree.text(i) + "\n" + fence);
    }
    if (tree.at(i).depth() > MAX_DEPTH) {
      return List.of(paragraph(escape(tree.words(i))));
    }
    if (Tree.TABLES.contains(role)
        && IntStream.range(i + 1, tree.end(i))
            .noneMatch(inner -> Tree.TABLES.contains(tree.role(inner)))) {
      return List.of(table(i));
    }
    return switch (role) {
      case "heading" -> List.of("#".repeat(levelOf(i)) + " " + content(i));
      case "separator" -> List.of("---");
      case "list" -> List.of(list(i));
      case "blockquote" ->
          List.of(
              String.join("\n\n", inside(i))
                  .lines()
                  .map(line -> "> " + line)
                  .collect(joining("\n")));
      default -> inside(i);
    };
  }

  private List<String> inside(int i) {
    return tree.isLeaf(i) ? List.of(paragraph(escape(tree.words(i)))) : blocks(i + 1, tree.end(i));
  }

  private String list(int list) {
    StringJoiner items = new StringJoiner("\n");
    int number = 0;
    for (int i = list + 1; i < tree.end(list); i = tree.end(i)) {
      String bullet = tree.has(list, Node.More::ordered) ? ++number + ". " : "- ";
      String item = String.join("\n", blocks(i, tree.end(i)));
      if (!item.isEmpty()) {
        items.add(bullet + item.replace("\n", "\n" + " ".repeat(bullet.length())));
      }
    }
    return items.toString();
  }

  private String table(int node) {
    Grid grid = new Grid(tree, node);
    Table table = Table.of(grid, cell -> content(cell).replace("\n", " "));
    String caption = tree.name(node).isEmpty() ? "" : paragraph(escape(tree.name(node))) + "\n\n";
    return grid.width() == 0
        ? caption
        : caption
            + Stream.concat(
                    Stream.of(
                        table.columns().stream().map(Markdown::escape).toList(),
                        Collections.nCopies(grid.width(), "---")),
                    table.rows().stream())
                .map(row -> "| " + String.join(" | ", row) + " |")
                .collect(joining("\n"));
  }

  private String content(int i) {
    String below =
        tree.isLeaf(i) || tree.at(i).depth() > MAX_DEPTH ? "" : inlines(i + 1, tree.end(i));
    return below.isEmpty() ? escape(tree.shown(i)) : below;
  }

  /** The tree has lost the spaces between its pieces, so punctuation decides. */
  private String inlines(int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int i = from; i < to; i = tree.end(i)) {
      String piece = inline(i);
      if (!piece.isEmpty()
          && !text.isEmpty()
          && "(“".indexOf(text.charAt(text.length() - 1)) < 0
          && (piece.startsWith("![") || ".,;:!?)”".indexOf(piece.charAt(0)) < 0)) {
        text.append(' ');
      }
      text.append(piece);
    }
    return text.toString();
  }

  private String inline(int i) {
    String role = tree.role(i);
    if (role.equals("code")) {
      String code = tree.words(i).replace("\n", " ");
      String space = code.contains("`") ? " " : "";
      return code.isEmpty() ? "" : fence(code, 1) + space + code + space + fence(code, 1);
    }
    if (Tree.FIELDS.contains(role)) {
      return escape(tree.words(i));
    }
    if (Tree.TICKS.contains(role)) {
      return tree.words(i).substring(0, 3);
    }
    String content = content(i);
    Optional<String> address = tree.more(i, Node.More::href).map(tree.masker()::text);
    if (address.isPresent()) {
      return "[" + content + "](" + address.get().replace("(", "%28").replace(")", "%29") + ")";
    }
    return content.isEmpty()
        ? ""
        : switch (role) {
          case "strong" -> "**" + content + "**";
          case "emphasis" -> "*" + content + "*";
          case "deletion" -> "~~" + content + "~~";
          case "subscript" -> "<sub>" + content + "</sub>";
          case "superscript" -> "<sup>" + content + "</sup>";
          default -> content;
        };
  }

  /** A custom element or a frame is inline too, by its style, and may hold the whole page. */
  private boolean isInline(int i) {
    boolean byRole =
        Stream.of(INLINE, Tree.TICKS, Tree.FIELDS).anyMatch(it -> it.contains(tree.role(i)));
    return (byRole || tree.has(i, Node.More::inline))
        && !tree.has(i, Node.More::preformatted)
        && tree.at(i).text().filter(text -> text.contains("\n")).isEmpty()
        && (tree.role(i).equals("link")
            || tree.at(i).depth() > MAX_DEPTH
            || tree.children(i)
                .allMatch(
                    child ->
                        isInline(child) || (byRole && tree.role(child).matches("generic|option"))));
  }

  private int levelOf(int heading) {
    PageValue level = tree.at(heading).other().get("level");
    return level == null ? 2 : Math.max(1, Math.min(6, tree.masker().json(level).asInt()));
  }

  /** More backticks than the text has in a row. */
  private static String fence(String text, int least) {
    int longest = Stream.of(text.split("[^`]+", -1)).mapToInt(String::length).max().orElse(0);
    return "`".repeat(Math.max(least, longest + 1));
  }

  private static String paragraph(String text) {
    return text.replaceAll("(?m)^(?=#|>|[-+=~]+( |$))", "\\\\")
        .replaceAll("(?m)^(\\d+)(?=[.)] )", "$1\\\\");
  }

  private static String escape(String text) {
    return SPECIAL.matcher(text).replaceAll(found -> found.group(1) == null ? "$0" : "\\\\$1");
  }
}
