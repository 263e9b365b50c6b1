package securebrowser.rules;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.SiteName;
import securebrowser.config.Rule;

/**
 * The answer for one request.
 *
 * @param reason empty if no rule or setting applies to the request
 * @param methods its own, and those that a server may take it for
 * @param route the parameters that choose what a write does; none for a read
 * @param changes the changes of access that it seems to make, whatever the answer is
 */
public record Verdict(
    Rule.Effect effect,
    Optional<Reason> reason,
    List<String> methods,
    boolean write,
    Route route,
    List<AccessChange> changes) {
  /**
   * What decided.
   *
   * @param rule a rule as it is written, or a setting such as {@code writes: ask}
   * @param words the same with its place, to follow "refused by"
   * @param site empty for the profile
   * @param matched the first rule that the request matched, which need not have decided
   */
  public record Reason(
      String rule, String words, Optional<SiteName> site, Optional<String> matched) {
    /** For a setting that does not belong to a site. */
    public Reason(String rule, String words) {
      this(rule, words, Optional.empty(), Optional.empty());
    }
  }

  /** For a read to which no rule or setting applies, and whose content does not matter. */
  public static Verdict plain(String method) {
    return new Verdict(
        Rule.Effect.ALLOW, Optional.empty(), List.of(method), false, Route.NONE, List.of());
  }

  public Verdict decided(Rule.Effect answer, Reason because) {
    return new Verdict(answer, Optional.of(because), methods, write, route, changes);
  }

  /** Of two equal answers, the first that has a reason. */
  public Verdict stricter(Verdict other) {
    int order = effect.compareTo(other.effect);
    return order > 0 || (order == 0 && reason.isPresent()) ? this : other;
  }

  Verdict alsoTakenFor(String method) {
    List<String> more = Stream.concat(methods.stream(), Stream.of(method)).distinct().toList();
    return new Verdict(effect, reason, more, write, route, changes);
  }
}
