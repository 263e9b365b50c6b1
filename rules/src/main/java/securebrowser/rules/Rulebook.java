package securebrowser.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import securebrowser.browser.Profile;
import securebrowser.common.Origin;
import securebrowser.settings.Rule;
import securebrowser.settings.Rules;
import securebrowser.settings.Site;

/** All that limits the requests of one profile's browser. It is immutable. */
public final class Rulebook {
  /** Which requests the browser must hold until they are judged, from the fewest to the most. */
  public enum Reach {
    NONE,
    WRITES,
    ALL
  }

  private static final Verdict.Ground TANGLED =
      new Verdict.Ground(
          "unreadable path",
          "the limit on a path, which is %d characters that can be read in %d ways"
              .formatted(Readings.MAX_LENGTH, Readings.MAX_COUNT),
          Optional.empty());

  private final Profile profile;
  private final List<Chapter> chapters = new ArrayList<>();

  /** {@code getsLogin} tells whether the browser takes a site's login to another origin. */
  public Rulebook(Profile profile, List<Site> sites, BiPredicate<Site, Origin> getsLogin) {
    this.profile = profile;
    for (Site site : sites) {
      if (!site.rules().isEmpty()) {
        chapters.add(Chapter.of(site, origin -> getsLogin.test(site, origin)));
      }
    }
    if (!profile.rules().isEmpty()) {
      chapters.add(Chapter.of(profile));
    }
  }

  public Reach reach() {
    return !chapters.isEmpty() ? Reach.ALL : profile.readOnly() ? Reach.WRITES : Reach.NONE;
  }

  /** Whether a rule could have a say on a WebSocket to that origin. */
  public boolean covers(Origin origin) {
    return chapters.stream().anyMatch(chapter -> chapter.covers(origin));
  }

  /**
   * The strictest answer of any site and of the profile, for any method that the request may be.
   */
  public Verdict judge(WebRequest request) {
    Optional<Readings> path = Readings.of(request.path());
    SortedSet<String> overrides = Overrides.in(request);
    List<String> methods =
        Stream.concat(Stream.of(request.method()), overrides.stream()).distinct().toList();
    boolean reads =
        overrides.isEmpty()
            && (request.hasReadingMethod()
                || path.filter(it -> GraphQl.onlyReads(request, it)).isPresent());
    Verdict silent = new Verdict(Rule.Effect.ALLOW, Optional.empty(), methods, !reads);
    if (breaksReadOnly(request)) {
      String words = "read_only in the profile " + profile.name();
      return denied(silent, new Verdict.Ground("read_only", words, Optional.empty()));
    }
    if (path.isEmpty()) {
      return chapters.isEmpty() ? silent : denied(silent, TANGLED);
    }
    Verdict verdict = silent;
    for (Chapter chapter : chapters) {
      for (String method : methods) {
        verdict = verdict.stricter(chapter.judge(request, method, path.get(), silent));
      }
    }
    return verdict;
  }

  /** For each rule that an earlier one with another answer hides, that earlier one. */
  public static Map<Rule, Rule> hiddenIn(Rules rules) {
    Map<Rule, Rule> hidden = new LinkedHashMap<>();
    List<Clause> earlier = new ArrayList<>();
    for (Rule rule : rules.list()) {
      Clause clause = new Clause(rule);
      earlier.stream()
          .filter(first -> first.hides(clause))
          .findFirst()
          .filter(first -> first.rule.effect() != rule.effect())
          .ifPresent(first -> hidden.put(rule, first.rule));
      earlier.add(clause);
    }
    return hidden;
  }

  // It goes by the method that is sent, and by the path as it is spelt.
  private boolean breaksReadOnly(WebRequest request) {
    return profile.readOnly()
        && !request.hasReadingMethod()
        && profile.readOnlyExceptions().stream()
            .noneMatch(it -> it.allows(request.method(), request.origin(), request.path()));
  }

  private static Verdict denied(Verdict silent, Verdict.Ground ground) {
    return new Verdict(Rule.Effect.DENY, Optional.of(ground), silent.methods(), silent.write());
  }
}
