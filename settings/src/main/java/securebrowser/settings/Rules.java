package securebrowser.settings;

import java.util.List;
import java.util.function.Function;
import securebrowser.common.Failure;

/**
 * The keys {@code rules} and {@code writes} of a site file or a profile.
 *
 * @param writes the answer for a write that no rule matches
 */
public record Rules(List<Rule> list, Rule.Effect writes) {
  private static final int MAX_RULES = 500;

  static Rules ofSite(UserJson file) {
    return parse(file, Rule::parse);
  }

  /** A profile has no site of its own for a path to be on. */
  public static Rules ofProfile(UserJson file) {
    return parse(
        file,
        text -> {
          Rule rule = Rule.parse(text);
          if (rule.origin().isEmpty() && !rule.path().equals(Rule.ANY)) {
            throw new Failure("a profile's rule has a whole URL, like https://example.com/path");
          }
          return rule;
        });
  }

  /** Whether they let everything through, as if the keys were absent. */
  public boolean isEmpty() {
    return list.isEmpty() && writes == Rule.Effect.ALLOW;
  }

  private static Rules parse(UserJson file, Function<String, Rule> parser) {
    UserJson rules = file.get("rules");
    if (rules.items().size() > MAX_RULES) {
      throw rules.error("at most " + MAX_RULES + " rules are allowed; join some with *");
    }
    return new Rules(rules.list(parser), file.get("writes").choice(Rule.Effect.ALLOW));
  }
}
