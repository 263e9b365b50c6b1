package securebrowser.signin.carry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import securebrowser.common.BrowserState;
import securebrowser.common.Origin;
import securebrowser.signin.Cases;

class SourcesTest {
  @TestFactory
  Stream<DynamicTest> parentDomains() {
    return Cases.of(
        SourcesTest.class, "parents.txt", row -> Domains.parentOf(row.get(0)).orElse("none"));
  }

  @TestFactory
  Stream<DynamicTest> whoseAnItemIs() {
    return Cases.of(
        SourcesTest.class,
        "sources.txt",
        row -> {
          String[] words = row.get(0).split(" ", 2);
          BrowserState item =
              words[0].equals("storage")
                  ? Items.storage(words[1])
                  : Items.cookie(words[1], "1", words[0].equals("HttpOnly"));
          Sources sources = sources(item, List.of(row.get(1).split(", ")));
          return !sources.own(item).isEmpty()
              ? "own"
              : sources.others(item).isEmpty() ? "never" : "if needed";
        });
  }

  @Test
  void hostsCookieForTheParentDomainIsTriedApartFromItsOwnState() {
    BrowserState shared = Items.cookie(".corp.example", "1", true);
    BrowserState kept =
        Items.cookie("sso.corp.example", "1", true).with(Items.storage("https://sso.corp.example"));
    BrowserState all = shared.with(kept);
    assertThat(sources(all, List.of("sso.corp.example sets c=1; Domain=corp.example")).others(all))
        .map(BrowserState::keys)
        .containsExactly(shared.keys(), kept.keys());
  }

  private static Sources sources(BrowserState state, List<String> seen) {
    return new Sources(
        Cases.site(
            "'origin': 'https://wiki.corp.example', 'login_origins': ['https://id.corp.example'], 'share_login_origins': "
                + seen.contains("shared")),
        seen.contains("began with it") ? state : BrowserState.EMPTY,
        seen.stream()
            .map(event -> event.split(" sets ", 2))
            .filter(parts -> parts.length == 2)
            .map(parts -> SetCookie.parse(Origin.parse("https://" + parts[0]), parts[1]))
            .toList(),
        seen.stream()
            .filter(event -> event.startsWith("page "))
            .map(event -> Origin.parse(event.replace("page ", "https://")))
            .toList());
  }
}
