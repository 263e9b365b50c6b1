package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static securebrowser.common.SignIn.Flag.LENT;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.gate.browser.FakeProfile.Result;
import securebrowser.gate.browser.FakeProfile.Session;
import securebrowser.gate.mask.PageText;

/** How a login enters a running browser, and how it is taken away. */
class LoginEntryTest extends TwoSessions {
  @ParameterizedTest
  @ValueSource(strings = {"app", "spa"})
  void loginEntersAtTheNextCall_withNoRestart_andIsMasked(String name) {
    FakeSite site = site(name);
    assertThat(a.open(site).notes()).contains("sign-in page of " + name, "secure_login");
    site.login();
    assertThat(a.open("https://elsewhere.example/").notes()).isEmpty();
    assertThat(a.holds(site)).isTrue();
    assertThat(a.agent.masker().text(PageText.of("control " + site.newestToken())))
        .contains("control")
        .doesNotContain(site.newestToken());
    assertThat(a.open(site).isSignedIn()).isTrue();
    assertThat(a.started).hasSize(1);
  }

  @Test
  void loginThatIsReused_writesNothing() {
    app.login();
    a.open(app);
    assertThat(app.login()).endsWith("reused");
    a.look();
    assertThat(a.browser().driver.callsOf("enter")).isEmpty();
  }

  @Test
  void loginThatIsProvedAgain_replacesOneThatTheBrowserHasLost() {
    app.login();
    a.open(app);
    a.browser().state = BrowserState.EMPTY;
    a.watch();
    assertThat(a.holds(app)).isFalse();
    app.login();
    a.watch();
    assertThat(a.holds(app)).isTrue();
  }

  @Test
  void signInPageThatLoadedBeforeTheLogin_isLoadedAgain() {
    a.open(app.origin + "/orders");
    app.login();
    assertThat(a.look()).isEqualTo(new Result(app.origin + "/orders", false, ""));
    assertThat(keeper.renewals).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "spa"})
  void loginNeverEntersWhereScriptHasRun_soTheBrowserIsReplaced(String name) {
    FakeSite site = site(name);
    a.open(site.origin + "/public");
    assertThat(a.evaluate()).isTrue();
    a.open("https://elsewhere.example/");
    site.login();
    a.look();
    a.watch();
    assertThat(a.holds(site)).isFalse();
    assertThat(a.started).hasSize(1);

    Result result = a.open(site);
    assertThat(result.isSignedIn()).isTrue();
    assertThat(result.notes()).contains("your script had run", "reopened by URL");
    assertThat(a.started).hasSize(2);
    assertThat(site.tokenIn(a.started.get(0).state)).isEmpty();
    assertThat(a.started.get(0).driver.isAlive()).isFalse();
  }

  @Test
  void scriptOnAnotherSite_keepsNoLoginOut() {
    a.open(app.origin + "/public");
    assertThat(a.evaluate()).isTrue();
    spa.login();
    assertThat(a.open(spa).isSignedIn()).isTrue();
    assertThat(a.started).hasSize(1);
  }

  @Test
  void loginNeverEntersABrowserThatHasLoadedAnOriginWhichGetsItsCookies() {
    a.open("https://app.example:8443/");
    a.engine.hasLeak = true;
    app.login();
    assertThat(a.open(app).notes()).contains("given what it had loaded");
    assertThat(app.tokenIn(a.started.get(0).state)).isEmpty();
    assertThat(a.holds(app)).isTrue();
  }

  @Test
  void loginThatTheDriverFailedToWrite_doesNotCountAsHeld() {
    a.open("https://elsewhere.example/");
    a.browser()
        .driver
        .on(
            "enter",
            given -> {
              throw new Failure("no room");
            });
    app.login();
    assertThat(a.open(app).isSignedIn()).isTrue();
    assertThat(a.started).hasSize(2);
    assertThat(keeper.renewals).isZero();
  }

  @Test
  void scriptIsRefusedWhereItCouldReadTheLogin() {
    app.login();
    spa.login();
    a.open(app);
    assertThat(a.evaluate()).as("an HttpOnly cookie").isTrue();
    a.open(spa);
    assertThat(a.evaluate()).isFalse();
  }

  @Test
  void authorizationHeaderEndsTheScript_inEverySession() {
    app.login();
    for (Session session : List.of(a, b)) {
      session.open(app);
      assertThat(session.evaluate()).isTrue();
    }
    assertThatThrownBy(() -> a.act(() -> a.browser().authorized.add(app.origin)))
        .hasMessageContaining("withheld");
    assertThat(b.engine.isCut).isFalse();
    b.watch();
    for (Session session : List.of(a, b)) {
      assertThat(session.engine.isCut).isTrue();
      assertThat(session.look().notes()).contains("was replaced");
      assertThat(session.evaluate()).isFalse();
    }
  }

  @Test
  void headerBetweenTwoCallsEndsTheScript() {
    app.login();
    a.open(app);
    a.evaluate();
    assertThat(a.engine.isCut).isFalse();
    a.browser().driver.say(Records.tree(Map.of("authorized", List.of(app.origin))));
    FakeEngine.ping(a.agent.browser());
    assertThat(a.engine.isCut).isTrue();
  }

  @Test
  void siteThatAllowsScript_isNotClosedByAHeader() {
    app.set("{'evaluate': 'allow'}");
    app.login();
    a.open(app);
    a.browser().authorized.add(app.origin);
    assertThat(List.of(a.evaluate(), a.evaluate())).containsOnly(true);
    assertThat(a.started).hasSize(1);
  }

  @Test
  void taintedBrowserSavesNothingThatScriptCanWrite_andKeepsItsLoans() {
    spa.rotates = true;
    app.login();
    spa.login();
    a.open(app);
    a.evaluate();
    a.open(spa);
    String genuine = spa.newestToken();
    a.browser().put(spa, "planted-by-script");
    a.browser().authorized.add(app.origin);
    a.agent.close();
    assertThat(spa.savedToken()).contains(genuine);
    assertThat(spa.flags()).contains(LENT);
  }

  @Test
  void logoutCutsEveryBrowserOff_andFailsTheRunningCall() {
    app.login();
    b.open(app);
    a.open(app);
    a.browser()
        .driver
        .on(
            "observe",
            given -> {
              keeper.logout(app.name);
              a.agent.enforce();
              return FakeDriver.NO_ANSWER;
            });
    assertThatThrownBy(a::look).hasMessageContaining("the login of app was ended");
    b.watch();
    for (Session session : List.of(a, b)) {
      assertThat(session.engine.isCut).isTrue();
      Result next = session.look();
      assertThat(next.isSignedIn()).isFalse();
      assertThat(next.notes()).contains("reopened by URL");
    }
    assertThat(keeper.renewals).isZero();
  }

  @Test
  void logoutCutsTheBrowserOff_evenIfALoginFollowsAtOnce() {
    app.login();
    a.open(app);
    keeper.logout(app.name);
    app.login();
    a.watch();
    assertThat(a.engine.isCut).isTrue();
  }

  @Test
  void loginAsAnotherAccountCutsTheBrowserOff_butOneAsTheSameDoesNot() {
    app.signIn("ann");
    a.open(app);
    app.signIn("Ann");
    a.look();
    assertThat(app.tokenIn(a.browser().state)).contains(app.newestToken());
    assertThat(a.started).hasSize(1);
    app.signIn("bob");
    a.watch();
    assertThat(a.engine.isCut).isTrue();
  }

  @Test
  void removedSiteCutsTheBrowserOff() {
    app.login();
    a.open(app);
    profile.sites.remove(app);
    keeper.touch();
    a.watch();
    assertThat(a.engine.isCut).isTrue();
    a.look();
    assertThat(a.holds(app)).isFalse();
  }

  @Test
  void loginsThatCannotBeRead_cutTheBrowserOff() {
    app.login();
    a.open(app);
    keeper.failing.add(Request.STAMP);
    a.agent.enforce();
    assertThat(a.engine.isCut).isTrue();
  }
}
