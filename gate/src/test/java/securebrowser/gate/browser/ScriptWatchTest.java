package securebrowser.gate.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import securebrowser.common.BrowserState;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.config.json.Trees;
import securebrowser.gate.keeper.PipedKeeper;
import securebrowser.gate.mask.PageText;

class ScriptWatchTest {
  @Test
  void closureThatTheKeeperCouldNotSaveIsSentAgain_once() {
    ByteArrayOutputStream requests = new ByteArrayOutputStream();
    byte[] replies = "ok {}\nfailed \"the disk is full\"\nok {}\n".getBytes(UTF_8);
    ScriptWatch watch =
        new ScriptWatch(
            new PipedKeeper(
                new PipedKeeper.Pipes(requests, new ByteArrayInputStream(replies)),
                ProfileName.DEFAULT,
                () -> {}),
            () -> BrowserState.EMPTY);
    BrowserPlan plan =
        new WithdrawalTest.Plan(
                Trees.object(), Map.of("app", Trees.object()), Map.of(new SiteName("app"), "1"))
            .at(Instant.EPOCH);
    RunningBrowser browser = new RunningBrowser(null, null, null, plan);

    assertThatThrownBy(() -> watch.heard(browser, List.of(PageText.of("https://app.example"))))
        .hasMessageContaining("full");
    assertThat(watch.isClosed(plan.sites().get(0), plan)).isTrue();
    watch.heard(browser, List.of());
    watch.heard(browser, List.of());
    assertThat(requests.toString(UTF_8).lines())
        .filteredOn("close-script \"app\""::equals)
        .hasSize(2);
  }
}
