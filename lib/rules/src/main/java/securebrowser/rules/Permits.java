package securebrowser.rules;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.config.Permit;
import securebrowser.config.Rule;
import securebrowser.config.Site;
import securebrowser.config.browser.Profile;

/** Drafts the allow rule that a person's "always" adds. */
final class Permits {
  private Permits() {}

  static Optional<Permit> draft(
      WebRequest request, Verdict asked, Profile profile, List<Site> sites) {
    Verdict.Reason reason = asked.reason().orElseThrow();
    boolean atHome =
        sites.stream()
            .anyMatch(
                site ->
                    reason.site().equals(Optional.of(site.name()))
                        && site.origin().equals(request.origin()));
    // If no rule matched, the new one goes last, where its wildcards cannot hide one that denies.
    boolean wide = reason.matched().isEmpty() && asked.changes().isEmpty();
    // Before another rule, it must match no more than that one does.
    Optional<Rule> next = reason.matched().map(Rule::parse);
    String method = asked.methods().size() == 1 ? request.method() : Rule.ANY;
    if (!asked.route().isAllShown()
        || next.filter(it -> !it.method().equals(Rule.ANY) && !it.method().equals(method))
            .isPresent()) {
      return Optional.empty();
    }
    Set<String> conditions = new LinkedHashSet<>();
    next.stream()
        .flatMap(it -> it.conditions().stream())
        .forEach(it -> conditions.add(it.name() + "=" + it.glob()));
    asked.route().shown().forEach(field -> conditions.add(RuleText.condition(field, wide)));
    asked.changes().stream()
        .flatMap(change -> change.field().stream())
        .forEach(name -> conditions.add(RuleText.anyValueOf(name)));
    String text =
        "allow %s %s%s %s"
            .formatted(
                method,
                atHome ? "" : request.origin(),
                RuleText.path(request.path(), wide),
                String.join(" ", conditions));
    try {
      return Optional.of(
          new Permit(profile.name(), reason.site(), Rule.parse(text).text(), reason.matched()));
    } catch (Failure notARule) {
      return Optional.empty();
    }
  }
}
