package securebrowser.admin;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import securebrowser.common.Origin;
import securebrowser.common.SecretRef;
import securebrowser.common.Text;
import securebrowser.config.Rules;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.config.Urls;
import securebrowser.config.browser.Profile;

/** Says what a site file or a profile would allow, for the person who has to agree. */
final class Exposure {
  private Exposure() {}

  /** Only where each secret may go, for a person who has been shown the other keys. */
  static String ofSecrets(Site site) {
    List<String> lines = signInSecrets(site);
    for (SiteStep step : site.steps()) {
      step.secret().ifPresent(ref -> lines.add(typed(site, ref, "secret of a step")));
    }
    lines.addAll(warnings(site));
    return indented(lines);
  }

  static String of(Site site) {
    List<String> lines = signInSecrets(site);
    site.fill()
        .forEach(
            (name, ref) ->
                lines.add(
                    "Warning: the agent may have %s typed into any field on %s, as %s. An agent that tries can read it there."
                        .formatted(Text.oneLine(ref.text(), 600), site.origin(), name)));
    lines.add("Sign-in starts at " + Text.oneLine(site.loginUrl(), 2000));
    new TreeMap<>(site.selectors())
        .forEach(
            (part, selector) ->
                lines.add(
                    "Warning: selectors.%s is %s; check that it belongs to the sign-in form."
                        .formatted(part, Text.quote(selector))));
    for (SiteStep step : site.steps()) {
      step.secret().ifPresent(ref -> lines.add(typed(site, ref, "secret of a step")));
      String value = step.value().map(text -> " with " + Text.quote(text)).orElse("");
      lines.add(
          "Warning: a step will %s %s%s; check that it belongs to the sign-in."
              .formatted(step.action().key(), Text.quote(step.selector()), value));
    }
    if (site.httpAuth()) {
      lines.add(
          "Warning: with http_auth, the agent's browser holds the password, and sends it to %s."
              .formatted(site.origin()));
    }
    lines.add("The session goes to the profile " + site.profile() + ".");
    lines.addAll(rules(site.rules()));
    if (site.evaluate() == Site.Evaluate.ALLOW) {
      lines.add(
          "Warning: \"evaluate\": \"allow\" lets the agent's script read whatever the site's own script can.");
    }
    lines.addAll(warnings(site));
    return indented(lines);
  }

  static String of(Profile profile) {
    List<String> lines =
        new ArrayList<>(profile.rules().isEmpty() ? List.of() : rules(profile.rules()));
    lines.add("Taking signed-in content to another site: " + profile.otherSites().answer().word());
    profile.otherSites().trusted().forEach(origin -> lines.add("Trusted: " + origin));
    return indented(lines);
  }

  private static List<String> rules(Rules rules) {
    List<String> lines = new ArrayList<>();
    rules.list().forEach(rule -> lines.add("Rule: " + Text.oneLine(rule.text(), 2000)));
    lines.add(
        (rules.list().isEmpty() ? "A write" : "A write that no rule matches")
            + switch (rules.writes()) {
              case ALLOW -> " is sent, even if it changes a password or makes a token.";
              case CAREFUL ->
                  " is sent, unless it changes who can get in or where data goes; then it waits for you.";
              case ASK -> " waits for you.";
              case DENY -> " is refused.";
            });
    rules
        .hidden()
        .forEach(
            (rule, first) ->
                lines.add(
                    "Warning: %s comes after %s, and the first match wins; change their order in the file."
                        .formatted(Text.quote(rule.text()), Text.quote(first.text()))));
    return lines;
  }

  private static List<String> warnings(Site site) {
    List<String> lines = new ArrayList<>();
    if (site.shareLoginOrigins()) {
      lines.add("Warning: the agent's browser also gets the identity provider's session.");
    }
    for (Origin origin : site.origins()) {
      if (Urls.isLoopback(origin.host()) && origin.port() >= 1024) {
        lines.add(
            "Warning: %s is a loopback port. Whenever it is free, the agent can listen on it and be given the password."
                .formatted(origin));
      }
    }
    return lines;
  }

  private static List<String> signInSecrets(Site site) {
    List<String> lines = new ArrayList<>();
    if (site.secrets().isEmpty()) {
      lines.add("A person signs in on " + origins(site));
      return lines;
    }
    Site.Secrets secrets = site.secrets().get();
    String userName = "user name, which pages and screenshots can show";
    secrets.username().ifPresent(ref -> lines.add(typed(site, ref, userName)));
    lines.add(typed(site, secrets.password(), "password"));
    secrets.totp().ifPresent(ref -> lines.add(typed(site, ref, "seed of a one-time code")));
    return lines;
  }

  private static String typed(Site site, SecretRef ref, String role) {
    return Text.oneLine(ref.text(), 600) + " may be typed on " + origins(site) + ", as the " + role;
  }

  private static String origins(Site site) {
    return site.origins().stream().map(Origin::toString).collect(joining(", "));
  }

  private static String indented(List<String> lines) {
    return lines.stream().map(line -> "  " + line).collect(joining("\n"));
  }
}
