package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import securebrowser.common.BrowserState;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.gate.Fixtures;

class WithdrawalTest {
  record Plan(JsonNode profile, Map<String, JsonNode> sites, Map<SiteName, String> signIns) {
    BrowserPlan at(Instant checked) {
      Map<SiteName, SignIn> logins = new HashMap<>();
      signIns.forEach(
          (site, id) ->
              logins.put(
                  site,
                  new SignIn(
                      id,
                      Optional.of(id.replaceFirst("\\..*", "")),
                      Instant.EPOCH,
                      checked,
                      false,
                      Set.of(),
                      Set.of(),
                      BrowserState.EMPTY,
                      Optional.empty(),
                      Optional.empty())));
      return new BrowserPlan(
          Fixtures.profile("work", profile),
          sites.entrySet().stream()
              .map(site -> Fixtures.site(site.getKey(), site.getValue()))
              .toList(),
          new SavedLogins(BrowserState.EMPTY, logins));
    }
  }

  record Change(Plan held, Plan next, Optional<String> because) {}

  @TestFactory
  Stream<DynamicTest> withdrawals() {
    return Fixtures.cases(
        getClass(),
        "withdrawals.json",
        Change.class,
        row -> {
          Optional<String> why =
              Withdrawal.between(row.held().at(Instant.EPOCH), row.next().at(Instant.MAX));
          row.because()
              .ifPresentOrElse(
                  words -> assertThat(why.orElse("")).contains(words),
                  () -> assertThat(why).isEmpty());
        });
  }
}
