package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import securebrowser.common.SiteName;
import securebrowser.config.Site;

class ExposureTest {
  private static final Site FULL =
      site(
          """
          {"origin": "http://localhost:8080", "share_login_origins": true, "evaluate": "allow",
           "secrets": {"username": "local:a.name", "password": "local:a.pw", "totp": "local:a.seed"},
           "selectors": {"user": "#u", "pass": "#p%s"}, "fill": {"card": "local:a.card"},
           "steps": [{"fill": "#pin", "secret": "local:a.pin"}, {"fill": "#org", "value": "acme"}],
           "writes": "ask", "rules": ["allow POST /a/*", "deny POST /a/b"]}
          """);

  @Test
  void everyKeyThatExposesSomethingHasItsLine() {
    assertThat(Exposure.of(FULL).lines())
        .containsExactly(
            "  local:a.name may be typed on http://localhost:8080, as the user name, which pages and screenshots can show",
            "  local:a.pw may be typed on http://localhost:8080, as the password",
            "  local:a.seed may be typed on http://localhost:8080, as the seed of a one-time code",
            "  Warning: the agent may have local:a.card typed into any field on http://localhost:8080, as card. An agent that tries can read it there.",
            "  Sign-in starts at http://localhost:8080/",
            "  Warning: selectors.pass is '#p%s'; check that it belongs to the sign-in form.",
            "  Warning: selectors.user is '#u'; check that it belongs to the sign-in form.",
            "  local:a.pin may be typed on http://localhost:8080, as the secret of a step",
            "  Warning: a step will fill '#pin'; check that it belongs to the sign-in.",
            "  Warning: a step will fill '#org' with 'acme'; check that it belongs to the sign-in.",
            "  The session goes to the profile default.",
            "  Rule: allow POST /a/*",
            "  Rule: deny POST /a/b",
            "  A write that no rule matches waits for you.",
            "  Warning: 'deny POST /a/b' comes after 'allow POST /a/*', and the first match wins; change their order in the file.",
            "  Warning: \"evaluate\": \"allow\" lets the agent's script read whatever the site's own script can.",
            "  Warning: the agent's browser also gets the identity provider's session.",
            "  Warning: http://localhost:8080 is a loopback port. Whenever it is free, the agent can listen on it and be given the password.");
  }

  @Test
  void shortFormHasTheSecrets_andWhereTheyMayLeak() {
    assertThat(Exposure.ofSecrets(FULL).lines())
        .containsExactlyElementsOf(
            Exposure.of(FULL)
                .lines()
                .filter(line -> line.matches(".*(may be typed|provider's|loopback).*"))
                .toList());
  }

  @Test
  void siteWithoutSecretsNamesItsOrigins() {
    Site site =
        site(
            """
            {"origin": "https://a.example", "login_origins": ["https://id.example"], "secrets": "human"}
            """);
    assertThat(Exposure.ofSecrets(site))
        .isEqualTo("  A person signs in on https://a.example, https://id.example");
  }

  private static Site site(String file) {
    return Site.parse(new SiteName("a"), "a.json", file.getBytes(UTF_8));
  }
}
