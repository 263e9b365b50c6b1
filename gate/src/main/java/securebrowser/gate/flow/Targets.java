package securebrowser.gate.flow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import securebrowser.common.Records;
import securebrowser.gate.browser.Answer;
import securebrowser.gate.browser.Node;
import securebrowser.gate.mask.Masker;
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
  private static final String INTO_FRAME = " >> internal:control=enter-frame >> ";
  private static final List<Boolean> ALONE = List.of(true);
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
    RefTree snapshot = new RefTree(tree);
    Optional<String> frame = snapshot.frameAround(ref);
    Optional<RefTree.Named> named = snapshot.named(ref, masker);
    if (frame.isPresent()) {
      return lasting(frame.get())
          .flatMap(outer -> fromPage(ref, named, true).map(inner -> outer + INTO_FRAME + inner));
    }
    // The usual click asks the browser nothing. A number may be a count, so an id would last
    // longer.
    return named
        .filter(it -> it.alone() && !it.hasDigit())
        .map(RefTree.Named::selector)
        .or(() -> fromPage(ref, named, false));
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

  private Optional<String> fromPage(String ref, Optional<RefTree.Named> named, boolean inFrame) {
    Optional<Described> described =
        describe(Optional.of(ref), false).filter(it -> it.inFrame() == inFrame);
    if (described.isEmpty()) {
      return Optional.empty();
    }
    List<ElementFacts> line = described.get().line();
    Set<String> alsoHidden = new HashSet<>();
    Selectors.Trial trial = all -> matchesOf(ref, all, alsoHidden);
    Map<String, List<?>> matches =
        named
            .map(it -> likeliest(it, line, trial))
            .filter(some -> some.containsValue(ALONE))
            .orElseGet(() -> Selectors.tried(line, trial));
    return first(matches, ALONE::equals)
        .or(() -> first(matches, own -> own.contains(true)))
        .map(
            found ->
                found.getKey()
                    + (alsoHidden.contains(found.getKey()) ? SHOWN : "")
                    + (found.getValue().size() > 1
                        ? " >> nth=" + found.getValue().indexOf(true)
                        : ""));
  }

  /** Each trial searches the whole page, so those that the snapshot has decided are spared. */
  private static Map<String, List<?>> likeliest(
      RefTree.Named named, List<ElementFacts> line, Selectors.Trial trial) {
    if (!named.alone()) {
      return trial.matchesOf(Selectors.within(line, List.of(named.selector())));
    }
    boolean isBest = Selectors.all(line.get(0)).indexOf(named.selector()) == 0;
    return isBest ? Map.of(named.selector(), ALONE) : Map.of();
  }

  private static Optional<Map.Entry<String, List<?>>> first(
      Map<String, List<?>> matches, Predicate<List<?>> test) {
    return matches.entrySet().stream().filter(each -> test.test(each.getValue())).findFirst();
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
}
