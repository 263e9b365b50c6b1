package securebrowser.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.config.Glob;
import securebrowser.config.Rule;

/**
 * A rule made ready for matching. One that stops a request matches widely, and one that allows it
 * narrowly.
 */
final class CompiledRule {
  // Half a surrogate pair, which no escape decodes to, so that %2A stays a plain asterisk.
  private static final String WILDCARD = "\ud800";

  final Rule rule;
  private final Optional<Glob> origin;
  private final Glob sent;
  private final List<Glob> read;
  private final List<CompiledCondition> conditions;

  CompiledRule(Rule rule) {
    this.rule = rule;
    this.conditions = rule.conditions().stream().map(CompiledCondition::new).toList();
    this.origin = rule.origin().map(text -> Glob.of(text, Rule.ANY));
    String path = Escapes.encode(rule.path().replace(Rule.ANY, WILDCARD));
    this.sent = Glob.of(path, WILDCARD);
    this.read =
        PathReadings.of(path).map(PathReadings::all).orElse(Set.of(path)).stream()
            .map(reading -> Glob.of(allows() ? reading : PathReadings.fold(reading), WILDCARD))
            .toList();
  }

  boolean allows() {
    return rule.effect() == Rule.Effect.ALLOW;
  }

  /** Whether it is a whole URL on that origin, which has passed {@link Rule#withoutFinalDot}. */
  boolean names(String other) {
    return origin.filter(glob -> glob.matches(other)).isPresent();
  }

  boolean matches(String method, PathReadings path, Parameters parameters) {
    if (allows()) {
      return takes(method)
          && sent.matches(path.sent())
          && path.all().stream().allMatch(this::fits)
          && conditions.stream().allMatch(condition -> condition.surelyHolds(parameters));
    }
    // A server answers these two with its code for GET.
    boolean asGet = method.equals("HEAD") || method.equals(Rule.WEBSOCKET);
    return (takes(method) || (asGet && takes("GET")))
        && path.folded().stream().anyMatch(this::fits)
        && conditions.stream().allMatch(condition -> condition.mayHold(parameters));
  }

  /** Whether it spells out each part of the request that makes this a change of access. */
  boolean spellsOut(AccessChange change) {
    List<String> written = new ArrayList<>(List.of(rule.path().split("/", -1)));
    written.add(rule.method());
    for (Rule.Condition condition : rule.conditions()) {
      written.add(new Parameter(condition.name(), "").dottedName());
      written.addAll(List.of(condition.glob().split("/|%2[Ff]", -1)));
    }
    return change.signs().stream()
        .allMatch(sign -> written.stream().map(Escapes::decode).anyMatch(sign::isSpeltBy));
  }

  private boolean takes(String method) {
    return rule.method().equals(Rule.ANY) || rule.method().equals(method);
  }

  private boolean fits(String reading) {
    return read.stream().anyMatch(glob -> glob.matches(reading));
  }
}
