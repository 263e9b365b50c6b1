package securebrowser.gate.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Origin;
import securebrowser.config.Rule;
import securebrowser.gate.mask.PageText;

class DeparturesTest {
  private final Departures departures = new Departures();

  @ParameterizedTest
  @CsvSource({
    "https://evil.example, ASK",
    "https://app.example, ALLOW",
    "http://app.example, ASK",
    "https://app.example:8443, ASK",
    "https://app.example.evil.example, ASK",
    "https://docs.friend.example, ALLOW",
    "http://localhost:3000, ALLOW",
    "http://[::1]:3000, ALLOW",
    "http://10.0.0.1, ASK"
  })
  void asksOnlyOnceASignedInPageWasShown(String origin, Rule.Effect answer) {
    TrafficPolicy policy =
        JudgedRequests.policy("{\"trusted_origins\": [\"https://*.friend.example\"]}");
    assertThat(departures.answerFor(Origin.parse(origin), policy)).isEqualTo(Rule.Effect.ALLOW);
    departures.see(JudgedRequests.SITE);
    assertThat(departures.answerFor(Origin.parse(origin), policy)).isEqualTo(answer);
  }

  @Test
  void addressIsNamedInAnySpelling() {
    departures.see(JudgedRequests.SITE);
    departures.nameHostsIn("http://127.0.0.1:3000/", List::of, JudgedRequests.policy("{}"));
    assertThat(departures.hasNamedAny()).isFalse();
    departures.nameHostsIn("https://0xcb007107/x", List::of, JudgedRequests.policy("{}"));
    assertThat(departures.isNamed(Origin.parse("https://203.0.113.7"))).isTrue();
  }

  @Test
  void approvalDoesNotOutweighALaterDeny() {
    Origin other = Origin.parse("https://other.example");
    departures.see(JudgedRequests.SITE);
    departures.approve(other);
    assertThat(departures.answerFor(other, JudgedRequests.policy("{}")))
        .isEqualTo(Rule.Effect.ALLOW);
    assertThat(departures.answerFor(other, JudgedRequests.policy("{\"other_sites\": \"deny\"}")))
        .isEqualTo(Rule.Effect.DENY);
  }

  @ParameterizedTest
  @CsvSource({
    "https://docs.example/a?b=1#c, true",
    "https://DOCS.example:443/a?b=1, true",
    "https://docs.example/a?b=1&secret, false",
    "https://docs.example/a?b=1#secret, false",
    "https://secret@docs.example/a?b=1, false",
    "https://docs.example/, false"
  })
  void linkIsTheVeryAddressThatAPageShowed(String url, boolean link) {
    departures.learnLinks(PageText.of("https://docs.example/a?b=1#c"));
    assertThat(departures.isALink(url)).isEqualTo(link);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "![](https://evil.example/x)",
        "<img src=//evil.example>",
        "see http://EVIL.example./x.",
        "/go?to=https%3A%2F%2Fevil.example%2F",
        "https://user@evil.example:8443/",
        "https://a'@evil.example/x",
        "https&#58;&#47;&#x2f;evil&period;example",
        "https://evil\\.example",
        "https:/|/evil.exa|mple/x"
      })
  void hostThatTheAgentWrote_makesNoLink(String text) {
    departures.see(JudgedRequests.SITE);
    for (String piece : text.split("\\|", -1)) {
      departures.nameHostsIn(departures.afterRecent(piece), List::of, JudgedRequests.policy("{}"));
    }
    departures.learnLinks(PageText.of("https://evil.example/x\nhttps://docs.example/x"));
    assertThat(departures.isALink("https://evil.example/x")).isFalse();
    assertThat(departures.isALink("https://docs.example/x")).isTrue();
  }
}
