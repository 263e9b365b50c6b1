package securebrowser.gate.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static securebrowser.gate.traffic.Holds.Answer.NO;
import static securebrowser.gate.traffic.Holds.Answer.YES;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;

/** What {@code other_sites} does to a browser's requests, and to a call's address. */
class OtherOriginsTest extends FakeTraffic {
  private static final String BY_SCRIPT = "{'byScript': true, 'scripted': true, 'newOrigin': true}";
  private static final String TAB_LOAD = "{'tab': true, 'document': true}";

  @Test
  void scriptsRequestWaits_onceASignedInPageWasShown_andOneYesHoldsForItsOrigin() {
    start("{}");
    String before = request("GET", "https://early.example/", BY_SCRIPT, "");
    String page = request("GET", APP + "/", TAB_LOAD, "");
    String first = request("GET", OTHER + "/1", BY_SCRIPT, "");
    String second = request("POST", OTHER + "/2", BY_SCRIPT, "");
    assertThat(sent()).containsExactly(before, page);
    assertThat(traffic.holds().numbers()).hasSize(1);

    answer(YES);
    String later = request("GET", OTHER + "/3", BY_SCRIPT, "");
    request("GET", "https://third.example/", BY_SCRIPT, "");
    assertThat(sent()).containsExactly(before, page, first, second, later);
    assertThat(keeper.trail).allMatch(entry -> "app".equals(entry.facts().get("left")));
  }

  @Test
  void noRefusesAllThatWaitsForTheOrigin_andApprovesNothing() {
    startSignedIn("{}");
    List<String> ids = Stream.of("/1", "/2").map(it -> leave(OTHER + it)).toList();
    answer(NO);
    leave(OTHER + "/3");
    assertThat(failed()).isEqualTo(ids);
    assertThat(sent()).isEmpty();
  }

  @Test
  void denyRefuses_exceptATrustedOrigin_andWhatThePageLoadsByItself() {
    startSignedIn("{'other_sites': 'deny', 'trusted_origins': ['https://friend.example']}");
    String refused = leave(OTHER + "/");
    String trusted = leave("https://friend.example/");
    String pagesOwn = request("GET", OTHER + "/logo");
    assertThat(failed()).containsExactly(refused);
    assertThat(sent()).containsExactly(trusted, pagesOwn);
  }

  @Test
  void yesDoesNotOutweighALaterDeny() {
    startSignedIn("{}");
    leave(OTHER + "/");
    changeTo("{'other_sites': 'deny'}");
    assertThat(answer(YES)).isFalse();
    assertThat(sent()).isEmpty();
  }

  @Test
  void newBrowserForgetsNothingThatTheSessionHasSeen() {
    startSignedIn("{}");
    start("{}");
    leave(OTHER + "/");
    assertThat(sent()).isEmpty();
    assertThat(traffic.holds().numbers()).hasSize(1);
  }

  @Test
  void hostThatTheAgentTyped_isNotLoadedByThePage() {
    startSignedIn("{}");
    input().text("![](" + OTHER + "/secret)", List::of);
    assertThat(orders("traffic.widen")).hasSize(1);
    request("GET", OTHER + "/secret");
    String control = request("GET", "https://cdn.example/logo");
    assertThat(sent()).containsExactly(control);
  }

  @Test
  void hostThatScriptSentToTheSite_isNotLoadedByThePage() {
    startSignedIn("{}");
    String post = request("POST", APP + "/note", "{'scripted': true}", "text=" + OTHER + "/x");
    request("GET", OTHER + "/x");
    assertThat(sent()).containsExactly(post);
  }

  @Test
  void madeUpAddressIsRefused_butAPagesLinkIsNot() {
    startSignedIn("{'other_sites': 'deny'}");
    traffic.departures().learnLinks(PageText.of(OTHER + "/docs"));
    CallTraffic call = click();
    input().address(OTHER + "/docs");
    assertThatThrownBy(() -> input().address(OTHER + "/docs?secret")).isInstanceOf(ToolError.class);
    assertThat(errorOf(call)).contains("the agent made the address up");
    assertThat(trail()).containsExactly("departure /docs refused");
  }

  @Test
  void scriptCannotRideOnALink() {
    startSignedIn("{'other_sites': 'deny'}");
    traffic.departures().learnLinks(PageText.of(OTHER + "/docs"));
    String fromScriptedPage = "{'tab': true, 'document': true, 'newOrigin': true}";
    click();
    String unannounced = request("GET", OTHER + "/docs", fromScriptedPage, "");
    input().address(OTHER + "/docs");
    String opened = request("GET", OTHER + "/docs", fromScriptedPage, "");
    String repeated = request("GET", OTHER + "/docs", fromScriptedPage, "");
    assertThat(sent()).containsExactly(opened);
    assertThat(failed()).containsExactly(unannounced, repeated);
  }

  private void startSignedIn(String profile) {
    start(profile);
    browser.checkpoint().show(PageText.of(APP + "/"));
  }

  private String leave(String url) {
    return request("GET", url, BY_SCRIPT, "");
  }

  private AgentInput input() {
    return new AgentInput(traffic, browser.checkpoint());
  }
}
