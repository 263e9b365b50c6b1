package securebrowser.gate.reply;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Node;
import securebrowser.mcp.Truncation;

/**
 * Remembers the page that the client last saw, so that an action can answer with the difference.
 */
public final class Changes {
  static final int MAX_BYTES = 12_000;
  private static final int MAX_LOOKS = 3;
  private static final int MAX_QUOTE = 200;
  private static final int MAX_ALIASES = 5000;

  /** A section of a reply. */
  record Section(String heading, String text, boolean cut) {}

  /** Where a snapshot is from. {@code document} differs between tabs, and after each load. */
  public record Source(String tab, String document, String url, String title) {}

  /**
   * What else is known of the action.
   *
   * @param anything whether the reply tells of some effect already
   * @param byKey whether it was a key, which may just move the focus
   * @param loads whether it asked for a page, which is shown whole if it is the same again
   */
  public record Besides(boolean anything, boolean byKey, boolean loads) {}

  private record Seen(Source source, Snapshot page) {}

  private Optional<Seen> last = Optional.empty();
  // The refs that were cut from a reply.
  private final Set<String> unseen = new HashSet<>();
  private Map<String, String> aliases = Map.of();
  private boolean aliasesAreNews;
  private boolean explained;

  public void forget() {
    last = Optional.empty();
  }

  /**
   * For a snapshot, which may have been cut or narrowed. So on a new page, no menu counts as seen.
   */
  public void remember(Source source, Snapshot page) {
    if (last.filter(seen -> seen.source().document().equals(source.document())).isEmpty()) {
      aliases = Map.of();
      unseen.clear();
      page.lines().forEach(line -> unseen.add(line.ref()));
      unseen.remove("");
    }
    last = Optional.of(new Seen(source, page));
  }

  /** For each earlier ref that must go on working, the current one; if that is news. */
  public Optional<Map<String, String>> takeAliases() {
    boolean news = aliasesAreNews;
    aliasesAreNews = false;
    return Optional.of(aliases).filter(any -> news);
  }

  Section since(Source source, Snapshot page, Besides besides) {
    Optional<Seen> before = last;
    last = Optional.of(new Seen(source, page));
    if (before.filter(seen -> seen.source().document().equals(source.document())).isEmpty()) {
      return newPage(
          before.filter(
              seen ->
                  seen.source().tab().equals(source.tab())
                      && !(besides.loads() && seen.source().url().equals(source.url()))),
          page);
    }
    return Difference.between(before.orElseThrow().page(), page)
        .map(
            difference ->
                changed(difference, besides, moves(before.orElseThrow().source(), source)))
        .orElseGet(() -> section("Snapshot", page.lines(), List.of()));
  }

  private Section newPage(Optional<Seen> before, Snapshot page) {
    Set<String> refs =
        page.lines().stream()
            .map(Snapshot.Line::ref)
            .filter(ref -> !ref.isEmpty())
            .collect(toSet());
    // A browser that was replaced gives out the same refs again.
    Optional<Repeats> repeats =
        before
            .filter(
                seen ->
                    aliases.size() < MAX_ALIASES
                        && seen.page().lines().stream()
                            .map(Snapshot.Line::ref)
                            .noneMatch(refs::contains)
                        && Collections.disjoint(aliases.keySet(), refs))
            .map(seen -> new Repeats(seen.page(), unseen, page));
    Map<String, String> moved = repeats.map(Repeats::aliases).orElse(Map.of());
    Map<String, String> next = new HashMap<>(moved);
    aliases.forEach(
        (earlier, later) ->
            Optional.ofNullable(moved.get(later)).ifPresent(now -> next.put(earlier, now)));
    aliases = next;
    aliasesAreNews = !next.isEmpty();
    unseen.clear();
    List<String> key =
        aliasesAreNews && !explained
            ? List.of(
                "What is " + Repeats.MARK + "] is as on the last page, and its earlier refs work.")
            : List.of();
    explained |= aliasesAreNews;
    return section("Snapshot", repeats.map(Repeats::lines).orElse(page.lines()), key);
  }

  private Section changed(Difference difference, Besides besides, List<String> moves) {
    Snapshot page = difference.after();
    List<String> after = new ArrayList<>(difference.gone());
    List<String> looks = looksOf(difference);
    looks.addAll(objectionsOn(page));
    if (difference.isEmpty()) {
      List<String> others = new ArrayList<>(moves);
      focusOf(page)
          .filter(now -> besides.byKey() && !focusOf(difference.before()).equals(Optional.of(now)))
          .ifPresent(now -> others.add("The focus is on " + now + "."));
      after.add(noChange(page.tree(), besides.anything() || !others.isEmpty() || !looks.isEmpty()));
      after.addAll(others);
    } else if (difference.added().isEmpty() && after.isEmpty()) {
      after.add("Only the grouping of the page changed.");
    }
    after.addAll(looks);
    return section("Changed", page.excerpt(difference.added()), after);
  }

  private static List<String> moves(Source before, Source now) {
    List<String> moves = new ArrayList<>();
    if (!now.url().equals(before.url())) {
      moves.add("The address is now " + Text.oneLine(now.url(), MAX_QUOTE));
    }
    if (!now.title().isEmpty() && !now.title().equals(before.title())) {
      moves.add("The title is now " + Trees.quote(Text.oneLine(now.title(), MAX_QUOTE)) + ".");
    }
    return moves;
  }

  private static List<String> objectionsOn(Snapshot page) {
    Tree tree = page.tree();
    return IntStream.range(0, tree.size())
        .boxed()
        .flatMap(
            i ->
                tree.at(i).more().flatMap(Node.More::objection).stream()
                    .map(why -> Trees.quote(Text.oneLine(tree.masker().text(why), MAX_QUOTE)))
                    .map(why -> "The form refuses " + page.describe(i) + ": " + why))
        .toList();
  }

  private static String noChange(Tree tree, boolean otherEffect) {
    List<Node.More> marks =
        IntStream.range(0, tree.size()).boxed().flatMap(i -> tree.at(i).more().stream()).toList();
    if (marks.stream().anyMatch(Node.More::partial)) {
      return "No change of a text or a control was found. Of this many rows, only those that were touched are read again; a snapshot reads them all.";
    }
    if (marks.stream().anyMatch(Node.More::unsure)) {
      return "No text or control changed. A canvas or an animation may have; a screenshot would show it.";
    }
    return otherEffect ? "No text or control changed." : "Nothing on the page changed.";
  }

  /** Beside other changes, only a new class on an element in which nothing else is new. */
  private static List<String> looksOf(Difference difference) {
    Snapshot page = difference.after();
    Tree tree = page.tree();
    BitSet news = new BitSet();
    difference.added().stream().forEach(line -> news.set(page.lines().get(line).node()));
    List<String> looks = new ArrayList<>();
    for (int i = 0; i < tree.size() && looks.size() < MAX_LOOKS; i++) {
      Optional<String> look = tree.at(i).more().flatMap(Node.More::look).map(tree.masker()::text);
      if (look.isPresent()
          && (difference.isEmpty()
              || (look.get().contains("class ") && news.get(i, tree.end(i)).isEmpty()))) {
        looks.add(
            look.get().equals("scrolled")
                ? "Scrolled: " + page.describe(i) + "."
                : "The look of %s changed (%s)."
                    .formatted(page.describe(i), Text.oneLine(look.get(), 80)));
      }
    }
    return looks;
  }

  private static Optional<String> focusOf(Snapshot page) {
    return IntStream.range(0, page.tree().size())
        .filter(i -> page.tree().at(i).other().containsKey("active"))
        .boxed()
        .reduce((outer, inner) -> inner)
        .map(page::describe);
  }

  private Section section(String heading, List<Snapshot.Line> lines, List<String> after) {
    StringJoiner text = new StringJoiner("\n");
    int room = MAX_BYTES - Truncation.bytes(String.join("\n", after));
    boolean cut = false;
    for (Snapshot.Line line : lines) {
      if (!cut) {
        String whole = line.toString();
        cut = Truncation.bytes(whole) >= room;
        // One long line is better shown in part than not at all.
        if (!cut || room > MAX_BYTES / 2) {
          text.add(Truncation.to(whole, room));
        }
        room -= Truncation.bytes(whole) + 1;
      }
      if (cut && !line.ref().isEmpty()) {
        unseen.add(line.ref());
      } else {
        unseen.remove(line.ref());
      }
    }
    after.forEach(text::add);
    return new Section(heading, text.toString(), cut);
  }
}
