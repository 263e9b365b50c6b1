package securebrowser.cli.admin;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import securebrowser.core.Origin;
import securebrowser.core.Text;
import securebrowser.core.config.Site;

/** Says what a site file would allow, for the person who has to agree. */
final class Exposure {
  private Exposure() {}

  static String of(Site site) {
    String origins = site.origins().stream().map(Origin::toString).collect(joining(", "));
    List<String> lines = new ArrayList<>();
    site.secrets()
        .ifPresentOrElse(
            secrets ->
                Stream.of(
                        secrets.username().stream(),
                        Stream.of(secrets.password()),
                        secrets.totp().stream())
                    .flatMap(refs -> refs)
                    .forEach(
                        ref ->
                            lines.add(
                                Text.oneLine(ref.text(), 600) + " may be typed on " + origins)),
            () -> lines.add("A person signs in on " + origins));
    lines.add("The session goes to the profile " + site.profile() + ".");
    if (site.evaluate() == Site.Evaluate.ALLOW) {
      lines.add(
          "Warning: \"evaluate\": \"allow\" lets the agent's script read whatever the site's own script can.");
    }
    if (site.shareLoginOrigins()) {
      lines.add("Warning: the agent's browser also gets the identity provider's session.");
    }
    site.origins().stream()
        .filter(origin -> origin.isLoopback() && origin.port() >= 1024)
        .forEach(
            origin ->
                lines.add(
                    "Warning: "
                        + origin
                        + " is a loopback port. Whenever it is free, the agent can listen on it and be given the password."));
    return lines.stream().map(line -> "  " + line).collect(joining("\n"));
  }
}
