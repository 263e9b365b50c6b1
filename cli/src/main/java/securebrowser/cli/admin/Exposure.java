package securebrowser.cli.admin;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import securebrowser.common.Origin;
import securebrowser.common.SecretRef;
import securebrowser.common.Text;
import securebrowser.rules.Rulebook;
import securebrowser.settings.Site;
import securebrowser.settings.Step;
import securebrowser.settings.Urls;

/** Says what a site file would allow, for the person who has to agree. */
final class Exposure {
  private Exposure() {}

  static String of(Site site) {
    String origins = site.origins().stream().map(Origin::toString).collect(joining(", "));
    List<String> lines = new ArrayList<>();
    BiConsumer<String, SecretRef> typed =
        (role, ref) ->
            lines.add(
                Text.oneLine(ref.text(), 600) + " may be typed on " + origins + ", as the " + role);
    site.secrets()
        .ifPresentOrElse(
            secrets -> {
              secrets
                  .username()
                  .ifPresent(
                      ref -> typed.accept("user name, which pages and screenshots can show", ref));
              typed.accept("password", secrets.password());
              secrets.totp().ifPresent(ref -> typed.accept("seed of a one-time code", ref));
            },
            () -> lines.add("A person signs in on " + origins));
    lines.add("Sign-in starts at " + Text.oneLine(site.loginUrl(), 2000));
    new TreeMap<>(site.selectors())
        .forEach(
            (part, selector) ->
                lines.add(
                    "Warning: selectors."
                        + part
                        + " is "
                        + Text.quote(selector)
                        + "; check that it belongs to the sign-in form."));
    for (Step step : site.steps()) {
      step.secret().ifPresent(ref -> typed.accept("secret of a step", ref));
      lines.add(
          "Warning: a step will "
              + step.action().key()
              + " "
              + Text.quote(step.selector())
              + step.value().map(value -> " with " + Text.quote(value)).orElse("")
              + "; check that it belongs to the sign-in.");
    }
    if (site.httpAuth()) {
      lines.add(
          "Warning: with http_auth, the agent's browser holds the password, and sends it to "
              + site.origin()
              + ".");
    }
    lines.add("The session goes to the profile " + site.profile() + ".");
    site.rules().list().forEach(rule -> lines.add("Rule: " + Text.oneLine(rule.text(), 2000)));
    if (!site.rules().isEmpty()) {
      lines.add("A write that no rule matches: " + site.rules().writes().word());
    }
    Rulebook.hiddenIn(site.rules())
        .forEach(
            (rule, first) ->
                lines.add(
                    "Warning: %s comes after %s, and the first match wins; change their order in the file."
                        .formatted(Text.quote(rule.text()), Text.quote(first.text()))));
    if (site.evaluate() == Site.Evaluate.ALLOW) {
      lines.add(
          "Warning: \"evaluate\": \"allow\" lets the agent's script read whatever the site's own script can.");
    }
    if (site.shareLoginOrigins()) {
      lines.add("Warning: the agent's browser also gets the identity provider's session.");
    }
    site.origins().stream()
        .filter(origin -> Urls.isLoopback(origin.host()) && origin.port() >= 1024)
        .forEach(
            origin ->
                lines.add(
                    "Warning: "
                        + origin
                        + " is a loopback port. Whenever it is free, the agent can listen on it and be given the password."));
    return lines.stream().map(line -> "  " + line).collect(joining("\n"));
  }
}
