package securebrowser.rules;

import java.util.List;
import java.util.Optional;
import securebrowser.common.SiteName;
import securebrowser.settings.Rule;

/**
 * The answer for one request.
 *
 * @param ground empty if nothing has a say on the request
 * @param methods its own, and those that a server may take it for
 */
public record Verdict(
    Rule.Effect effect, Optional<Ground> ground, List<String> methods, boolean write) {
  /**
   * What decided.
   *
   * @param rule a rule as it is written, or a setting such as {@code writes: ask}
   * @param words the same with its place, to follow "refused by"
   * @param site empty for the profile
   */
  public record Ground(String rule, String words, Optional<SiteName> site) {}

  /** Of two equal answers, the first that has a ground. */
  Verdict stricter(Verdict other) {
    int order = effect.compareTo(other.effect);
    return order > 0 || (order == 0 && ground.isPresent()) ? this : other;
  }
}
