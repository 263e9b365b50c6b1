package securebrowser.config.browser;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.SecretRef;
import securebrowser.config.UserJson;

/** An HTTP proxy between the browser and the network. */
public record ProxySettings(
    Origin server, List<String> bypass, Optional<String> username, Optional<SecretRef> password) {

  static Optional<ProxySettings> parse(UserJson json) {
    if (!json.only("server", "bypass", "username", "password").isPresent()) {
      return Optional.empty();
    }
    if (json.get("username").isPresent() != json.get("password").isPresent()) {
      throw json.error("give both username and password, or neither");
    }
    return Optional.of(
        new ProxySettings(
            json.get("server").required(ProxySettings::server),
            json.get("bypass")
                .list(host -> host.toLowerCase(Locale.ROOT).replaceFirst("^\\*\\.", ".")),
            json.get("username").text(),
            json.get("password").optional(SecretRef::new)));
  }

  /** An entry is a host, or a domain with its subdomains when it starts with a dot. */
  public boolean bypasses(String host) {
    return bypass.stream().anyMatch(entry -> Hosts.cookieReaches(entry, host));
  }

  private static Origin server(String text) {
    if (!text.toLowerCase(Locale.ROOT).startsWith("http://")) {
      throw new Failure(
          "only HTTP proxies are supported; write it like http://proxy.example.com:3128");
    }
    return Origin.parse(text);
  }
}
