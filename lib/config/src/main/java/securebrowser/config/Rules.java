package securebrowser.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import securebrowser.common.Failure;

/**
 * The keys {@code rules} and {@code writes} of a site file or a profile.
 *
 * @param writes the answer for a write that no rule matches
 */
public record Rules(List<Rule> list, Writes writes) {
  /** From the mildest to the strictest. All but the first ask before a change of access. */
  public enum Writes {
    ALLOW,
    CAREFUL,
    ASK,
    DENY;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final int MAX_RULES = 500;

  static Rules ofSite(UserJson file) {
    return parse(file, Rule::parse, Writes.CAREFUL);
  }

  /** A profile belongs to no one site, so its rules need a whole URL. */
  public static Rules ofProfile(UserJson file) {
    return parse(
        file,
        text -> {
          Rule rule = Rule.parse(text);
          if (rule.origin().isEmpty() && !rule.path().equals(Rule.ANY)) {
            throw new Failure("a profile's rule has a whole URL, like https://example.com/path");
          }
          return rule;
        },
        Writes.ALLOW);
  }

  /** Whether they let everything through. */
  public boolean isEmpty() {
    return list.isEmpty() && writes == Writes.ALLOW;
  }

  /** Whether they are no stricter than before: they are empty, or only add allow rules. */
  public boolean allowAsMuchAs(Rules before) {
    Predicate<Rule> added =
        rule -> rule.effect() == Rule.Effect.ALLOW && !before.list.contains(rule);
    return isEmpty()
        || (writes == before.writes
            && list.stream().filter(added.negate()).toList().equals(before.list));
  }

  /** Where a permit's rule belongs in the list. */
  public int placeOf(Permit permit) {
    int found = list.stream().map(Rule::text).toList().indexOf(permit.before().orElse(""));
    return found < 0 ? list.size() : found;
  }

  public Rules with(Permit permit) {
    List<Rule> more = new ArrayList<>(list);
    more.add(placeOf(permit), Rule.parse(permit.text()));
    return new Rules(more, writes);
  }

  private static Rules parse(UserJson file, Function<String, Rule> parser, Writes usual) {
    UserJson rules = file.get("rules");
    if (rules.items().size() > MAX_RULES) {
      throw rules.error("at most " + MAX_RULES + " rules are allowed; join some with *");
    }
    return new Rules(rules.list(parser), file.get("writes").choice(usual));
  }

  /** For each rule that an earlier one with another answer hides, that earlier one. */
  public Map<Rule, Rule> hidden() {
    Map<Rule, Rule> hidden = new LinkedHashMap<>();
    for (int i = 0; i < list.size(); i++) {
      Rule rule = list.get(i);
      list.subList(0, i).stream()
          .filter(first -> first.hides(rule))
          .findFirst()
          .filter(first -> first.effect() != rule.effect())
          .ifPresent(first -> hidden.put(rule, first));
    }
    return hidden;
  }
}
