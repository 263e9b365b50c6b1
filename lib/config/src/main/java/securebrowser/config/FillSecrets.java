package securebrowser.config;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import securebrowser.common.SecretRef;

/** A site file's {@code fill}. The keeper checks again, by value, that none of them signs in. */
final class FillSecrets {
  static final int MAX_SECRETS = 100;

  private FillSecrets() {}

  static Map<String, SecretRef> parse(
      UserJson json, Optional<Site.Secrets> secrets, List<SiteStep> steps) {
    if (json.isPresent() && (!json.json().isObject() || json.json().size() > MAX_SECRETS)) {
      throw json.error(
          "holds up to "
              + MAX_SECRETS
              + " names; write it like {\"deploy-key\": \"op://Agents/Deploy/credential\"}");
    }
    Map<String, SecretRef> fill = new TreeMap<>();
    for (String name : json.names(MAX_SECRETS)) {
      SecretRef ref = json.get(name).required(SecretRef::new);
      if (!name.matches("[A-Za-z0-9][\\w-]{0,63}")) {
        throw json.get(name).error("a name is 1 to 64 letters, digits, - and _; rename it");
      }
      if (signsIn(ref, secrets, steps)) {
        throw json.get(name)
            .error("names a secret that signs in, which the agent may never have typed; remove it");
      }
      fill.put(name, ref);
    }
    return Collections.unmodifiableMap(fill);
  }

  static boolean signsIn(SecretRef ref, Optional<Site.Secrets> secrets, List<SiteStep> steps) {
    return Stream.concat(
            Stream.of(secrets.map(Site.Secrets::password), secrets.flatMap(Site.Secrets::totp)),
            steps.stream().map(SiteStep::secret))
        .flatMap(Optional::stream)
        .anyMatch(own -> own.text().equalsIgnoreCase(ref.text()));
  }
}
