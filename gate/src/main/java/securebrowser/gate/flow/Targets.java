package securebrowser.gate.flow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import securebrowser.common.Records;
import securebrowser.gate.browser.Answer;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.pages.ControlPurpose;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/**
 * What is known of a call's targets before it runs, while they are still on the page.
 *
 * @param driver calls one of its methods
 * @param tree the page's latest snapshot; empty if that was of another page
 * @param aliases the current ref for each earlier one that still works
 */
public record Targets(
    BiFunction<String, Object, Answer> driver,
    List<Node> tree,
    Map<String, String> aliases,
    Masker masker) {
  private static final Pattern REF = Pattern.compile("(f\\d+)?e\\d+");
  // The snapshot shows these with just the role and name that a selector finds.
  private static final Pattern PLAIN_ROLE = Pattern.compile("button|link|tab|menuitem|option");
  private static final String INTO_FRAME = " >> internal:control=enter-frame >> ";
  private static final String SHOWN = " >> visible=true";

  private record Describe(Optional<String> target, String script, boolean waits) {}

  private record Described(List<ElementFacts> line, boolean inFrame) {}

  private record Try(String target, List<String> selectors) {}

  /** For each match, whether it is the element; and whether hidden ones were passed over. */
  private record Tried(List<Boolean> own, boolean hidden) {}

  static boolean isRef(String target) {
    return REF.matcher(target).matches();
  }

  /** A selector that will find the ref's element after the next load too. */
  Optional<String> lasting(String given) {
    String ref = aliases.getOrDefault(given, given);
    Optional<String> frame = frameAround(ref);
    if (frame.isPresent()) {
      return lasting(frame.get())
          .flatMap(outer -> fromPage(ref, true).map(inner -> outer + INTO_FRAME + inner));
    }
    return fromTree(ref).or(() -> fromPage(ref, false));
  }

  /**
   * Whether the target, or with none the focus, is a field for a secret. One that cannot be seen
   * counts as such. If it {@code waits} for a target in vain, it fails as the action would.
   */
  boolean takesASecret(Optional<String> target, boolean waits) {
    return describe(target, waits && target.filter(Targets::isRef).isEmpty())
        .map(described -> described.line().get(0))
        .map(
            field ->
                field.masked()
                    || (field.takesEntry()
                        && List.of(ControlPurpose.CODE, ControlPurpose.SECRET)
                            .contains(ControlPurpose.ofField(field.words()))))
        .orElse(true);
  }

  /** The usual click asks the browser nothing: its role and name occur once in the snapshot. */
  private Optional<String> fromTree(String ref) {
    int index = indexOf(ref);
    if (index < 0 || !PLAIN_ROLE.matcher(tree.get(index).role()).matches()) {
      return Optional.empty();
    }
    String role = tree.get(index).role();
    PageText name = tree.get(index).name().orElse(PageText.EMPTY);
    String shown = masker.text(name);
    boolean lasts = name.is(shown) && Selectors.isText(shown) && !Selectors.hasDigit(shown);
    return Optional.of(Selectors.byRole(role, shown))
        .filter(any -> lasts)
        .filter(
            any ->
                IntStream.range(0, tree.size())
                    .filter(i -> i != index && tree.get(i).role().equals(role))
                    .noneMatch(i -> mayBeNamed(i, shown)));
  }

  /** A snapshot leaves out a name that the texts inside the node repeat. */
  private boolean mayBeNamed(int index, String name) {
    Node node = tree.get(index);
    if (node.name().isPresent()) {
      return node.name().get().is(name);
    }
    return IntStream.range(index, tree.size())
        .takeWhile(i -> i == index || tree.get(i).depth() > node.depth())
        .mapToObj(tree::get)
        .flatMap(inner -> inner.name().or(inner::text).stream())
        .anyMatch(PageText.of(name)::contains);
  }

  private Optional<String> fromPage(String ref, boolean inFrame) {
    Optional<Described> described =
        describe(Optional.of(ref), false).filter(it -> it.inFrame() == inFrame);
    if (described.isEmpty()) {
      return Optional.empty();
    }
    Set<String> alsoHidden = new HashSet<>();
    Map<String, List<?>> matches =
        Selectors.tried(described.get().line(), all -> matchesOf(ref, all, alsoHidden));
    Optional<Map.Entry<String, List<?>>> best =
        matches.entrySet().stream()
            .filter(each -> each.getValue().equals(List.of(true)))
            .findFirst()
            .or(
                () ->
                    matches.entrySet().stream()
                        .filter(each -> each.getValue().contains(true))
                        .findFirst());
    return best.map(
        found ->
            found.getKey()
                + (alsoHidden.contains(found.getKey()) ? SHOWN : "")
                + (found.getValue().size() > 1 ? " >> nth=" + found.getValue().indexOf(true) : ""));
  }

  private Map<String, List<?>> matchesOf(
      String ref, List<String> selectors, Set<String> alsoHidden) {
    List<Tried> results = driver.apply("target.try", new Try(ref, selectors)).listOf(Tried.class);
    Map<String, List<?>> matches = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(selectors.size(), results.size()); i++) {
      matches.put(selectors.get(i), results.get(i).own());
      if (results.get(i).hidden()) {
        alsoHidden.add(selectors.get(i));
      }
    }
    return matches;
  }

  /** The facts are masked first, so a selector that would quote a secret matches nothing. */
  private Optional<Described> describe(Optional<String> target, boolean waits) {
    return driver
        .apply("target.describe", new Describe(target, ElementFacts.SCRIPT, waits))
        .ifGiven()
        .<JsonNode>map(answer -> masker.json(answer.value()))
        .map(facts -> Records.read(facts, Described.class));
  }

  private Optional<String> frameAround(String ref) {
    int index = indexOf(ref);
    int depth = index < 0 ? 0 : tree.get(index).depth();
    for (int i = index - 1; i >= 0 && depth > 0; i--) {
      Node outer = tree.get(i);
      if (outer.depth() < depth && outer.role().equals("iframe")) {
        return outer.ref();
      }
      depth = Math.min(depth, outer.depth());
    }
    return Optional.empty();
  }

  private int indexOf(String ref) {
    return IntStream.range(0, tree.size())
        .filter(i -> tree.get(i).ref().filter(ref::equals).isPresent())
        .findFirst()
        .orElse(-1);
  }
}
