package securebrowser.rules;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import securebrowser.browser.Profile;
import securebrowser.common.Origin;
import securebrowser.settings.Rule;
import securebrowser.settings.Rules;
import securebrowser.settings.Site;
import securebrowser.settings.Urls;

/** The rules of one site, or of the profile. */
final class Chapter {
  private final Optional<Site> site;
  private final String place;
  private final Rule.Effect writes;
  private final List<Clause> clauses;
  private final Predicate<Origin> getsLogin;

  private Chapter(Optional<Site> site, String place, Rules rules, Predicate<Origin> getsLogin) {
    this.site = site;
    this.place = place;
    this.writes = rules.writes();
    this.clauses = rules.list().stream().map(Clause::new).toList();
    this.getsLogin = getsLogin;
  }

  static Chapter of(Profile profile) {
    return new Chapter(
        Optional.empty(), " in the profile " + profile.name(), profile.rules(), any -> true);
  }

  /** {@code getsLogin} tells the other origins to which the browser takes the site's login. */
  static Chapter of(Site site, Predicate<Origin> getsLogin) {
    return new Chapter(Optional.of(site), " of the site " + site.name(), site.rules(), getsLogin);
  }

  boolean covers(Origin origin) {
    String spelt = Rule.withoutFinalDot(origin.toString());
    return isHome(origin)
        || getsLogin.test(origin)
        || clauses.stream().anyMatch(it -> it.names(spelt));
  }

  /**
   * {@code silent} is the verdict if nothing here has a say, and {@code method} one of its methods.
   */
  Verdict judge(WebRequest request, String method, Readings path, Verdict silent) {
    Origin origin = request.origin();
    String spelt = Rule.withoutFinalDot(origin.toString());
    boolean signedIn = isHome(origin) || getsLogin.test(origin) || carriesToken(request);
    for (Clause clause : clauses) {
      // Another host that gets the login may be the same application under a second name.
      boolean applies =
          clause.rule.origin().isPresent()
              ? clause.names(spelt)
              : clause.allows() ? isHome(origin) : signedIn;
      if (applies && clause.matches(method, path)) {
        String text = clause.rule.text();
        return decided(silent, clause.rule.effect(), text, "the rule \"" + text + "\"");
      }
    }
    String setting = "writes: " + writes.word();
    return silent.write() && (signedIn || covers(origin))
        ? decided(silent, writes, setting, "\"" + setting + "\"")
        : silent;
  }

  private boolean isHome(Origin origin) {
    return site.map(own -> own.origin().equals(origin)).orElse(true);
  }

  private boolean carriesToken(WebRequest request) {
    return !request.header("authorization").isEmpty()
        && Urls.originOf(request.header("origin")).filter(this::isHome).isPresent();
  }

  private Verdict decided(Verdict silent, Rule.Effect effect, String rule, String words) {
    Verdict.Ground ground = new Verdict.Ground(rule, words + place, site.map(Site::name));
    return new Verdict(effect, Optional.of(ground), silent.methods(), silent.write());
  }
}
