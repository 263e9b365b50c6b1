package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import securebrowser.common.BrowserState;
import securebrowser.common.Request;
import securebrowser.common.SiteName;
import securebrowser.config.json.Trees;
import securebrowser.gate.mask.PageText;

class ScriptWatchTest {
  @Test
  void closureThatTheKeeperCouldNotSaveIsSentAgain_once() {
    FakeKeeper keeper = new FakeKeeper();
    SiteName app = new SiteName("app");
    keeper.save(app, "me", BrowserState.EMPTY, Set.of());
    keeper.failing.add(Request.CLOSE_SCRIPT);
    ScriptWatch watch = new ScriptWatch(keeper, () -> BrowserState.EMPTY);
    BrowserPlan plan =
        new WithdrawalTest.Plan(
                Trees.object(), Map.of("app", Trees.object()), Map.of(new SiteName("app"), "1"))
            .at(Instant.EPOCH);
    RunningBrowser browser = new RunningBrowser(null, null, null, plan);

    assertThatThrownBy(() -> watch.heard(browser, List.of(PageText.of("https://app.example"))))
        .hasMessageContaining("full");
    assertThat(watch.isClosed(plan.sites().get(0), plan)).isTrue();
    keeper.failing.clear();
    watch.heard(browser, List.of());
    assertThat(keeper.saved().signIn(app).orElseThrow().scriptReadable()).isTrue();
    keeper.failing.add(Request.CLOSE_SCRIPT);
    watch.heard(browser, List.of());
  }
}
