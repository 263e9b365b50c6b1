package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.common.SignIn.Flag.LENT;
import static securebrowser.common.SignIn.Flag.NEEDS_PERSON;
import static securebrowser.common.SignIn.Flag.ROTATES;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Request;
import securebrowser.gate.browser.FakeProfile.Session;
import securebrowser.gate.mask.PageText;

/** No session sends a token that another has spent. */
class LoginRotationTest extends TwoSessions {
  @Test
  void steadyLoginIsShared() {
    app.login();
    takeTurns(app, a, b, a);
    assertThat(app.signIns).isEqualTo(1);
    assertThat(app.flags()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "spa"})
  void rotatingLoginServesOneBrowser_andEachOtherGetsItsOwn(String name) {
    FakeSite site = rotating(site(name));
    Session c = profile.session();
    takeTurns(site, a, b, c, a, b, c);
    assertThat(site.signIns).isEqualTo(3);
  }

  @Test
  void rotatingLoginIsBorrowedOnlyForItsSite() {
    rotating(app);
    a.open("https://elsewhere.example/");
    assertThat(a.holds(app)).isFalse();
    assertThat(app.flags()).containsExactly(ROTATES);
    a.open(app);
    assertThat(app.flags()).contains(LENT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "spa"})
  void firstRotationThatComesLate_takesTheLoginFromTheOthers(String name) {
    FakeSite site = site(name);
    site.login();
    takeTurns(site, a, b);
    site.rotates = true;
    a.open(site);
    assertThat(site.flags()).containsExactlyInAnyOrder(ROTATES, LENT);
    a.watch();
    b.watch();
    assertThat(b.holds(site)).isFalse();
    takeTurns(site, b, a, b);
    assertThat(site.signIns).isEqualTo(2);
    assertThat(b.started).hasSize(1);
  }

  @Test
  void newSignInThatRotates_takesTheSteadyOneFromTheBrowser() {
    app.login();
    a.open(app);
    app.rotates = true;
    app.signIn("ann");
    a.watch();
    assertThat(a.holds(app)).isFalse();
  }

  @Test
  void watchSavesARotation_withNoCall() {
    app.login();
    app.rotates = true;
    CompletableFuture<Boolean> claimed = new CompletableFuture<>();
    a.open("https://elsewhere.example/");
    a.browser().request(app);
    RotationWatch watch = new RotationWatch(a.agent.browser(), a.agent.logins(), () -> false);
    a.browser()
        .driver
        .on(
            "state",
            given -> {
              if (app.flags().contains(ROTATES)) {
                claimed.complete(true);
              }
              watch.responded();
              return a.browser().state;
            });
    watch.start();
    watch.responded();
    assertThat(claimed).succeedsWithin(Duration.ofMinutes(1));
    assertThat(app.savedToken()).contains(app.issued.get(1));
  }

  @Test
  void valueThatCameAndWentBetweenCalls_isMasked() {
    a.open(rotating(app));
    a.browser().request(app);
    String passing = app.newestToken();
    a.watch();
    a.browser().request(app);
    a.look();
    assertThat(a.agent.masker().text(PageText.of("control " + passing)))
        .contains("control")
        .doesNotContain(passing);
  }

  @Test
  void nameThatNoSignInSaved_isNotSaved() {
    app.login();
    a.open(app);
    a.browser().put(spa, "planted-by-a-page");
    a.open(spa.origin + "/public");
    a.agent.close();
    assertThat(keeper.saved().state().items()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "spa"})
  void loanComesBackWithItsLastToken_whenTheBrowserCloses(String name) {
    FakeSite site = rotating(site(name));
    a.open(site);
    a.browser().request(site);
    a.browser().load("GET", "https://elsewhere.example/");
    a.agent.close();
    assertThat(site.flags()).containsExactly(ROTATES);
    takeTurns(site, b);
    assertThat(site.signIns).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"killed", "request unanswered", "not saved"})
  void loanWhoseTokenMayBeSpent_isNotGivenBack(String fault) {
    a.open(rotating(app));
    a.browser().request(app);
    switch (fault) {
      case "killed" -> a.killBrowser();
      case "not saved" -> keeper.failing.add(Request.ROTATE);
      default -> a.browser().hasUnansweredRequest = true;
    }
    a.agent.close();
    keeper.failing.clear();
    assertThat(app.flags()).contains(LENT);
    takeTurns(app, a);
    assertThat(app.signIns).isEqualTo(2);
  }

  @Test
  void browserThatGaveALoginUp_doesNotEndTheBorrowersLoan() {
    app.login();
    takeTurns(app, a, b);
    app.rotates = true;
    a.open(app);
    b.watch();
    b.agent.close();
    assertThat(app.flags()).contains(LENT);
  }

  @Test
  void loanThatWasGivenBack_isNoLongerThisSessions() {
    a.open(rotating(app));
    a.agent.close();
    takeTurns(app, b, a, b);
    assertThat(app.signIns).isEqualTo(2);
  }

  @Test
  void rotationThatCannotBeSaved_isToldAndTriedAgain() {
    rotating(app);
    keeper.failing.add(Request.ROTATE);
    assertThat(a.open(app).notes()).contains("was not saved");
    keeper.failing.clear();
    a.watch();
    assertThat(app.savedToken()).contains(app.newestToken());
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "spa"})
  void whereASignInTakesAPerson_theBrowsersShareTheNewestToken(String name) {
    FakeSite site = rotating(site(name));
    keeper.helper = any -> "NEEDS-HUMAN approve the sign-in";
    takeTurns(site, a, b, a, b, b, a);
    assertThat(site.flags()).contains(NEEDS_PERSON);
    assertThat(keeper.renewals).isEqualTo(1);
  }

  @Test
  void ownSignInIsKept_untilTheAgentItselfLogsIn() {
    a.open(rotating(app));
    app.login();
    a.open(app);
    assertThat(app.flags()).doesNotContain(LENT);
    a.agent.wantNewest(app.name);
    takeTurns(app, a);
    assertThat(app.flags()).contains(LENT);

    app.login();
    a.open(app);
    assertThat(app.flags()).as("the wish has been met").doesNotContain(LENT);
  }

  @Test
  void failedSignInOfItsOwn_isTriedAgainOnlyByACallThatNamesAPage() {
    a.open(rotating(app));
    keeper.helper = any -> "FAILED the site is down";
    assertThat(b.open(app).notes())
        .contains("serves one browser at a time", "the site is down")
        .doesNotContain("secure_login");
    b.look();
    assertThat(keeper.renewals).isEqualTo(1);
    assertThat(b.holds(app)).isFalse();
    b.open(app);
    assertThat(keeper.renewals).isEqualTo(2);
  }

  @Test
  void agentsOwnLogin_endsTheWaitAfterAFailure() {
    a.open(rotating(app));
    keeper.helper = any -> "FAILED the site is down";
    b.open(app);
    app.login();
    b.agent.wantNewest(app.name);
    assertThat(b.look().isSignedIn()).isTrue();
  }

  @Test
  void sessionThatOthersAlwaysBeat_givesUpAfterThreeSignIns() {
    a.open(rotating(app));
    keeper.helper =
        name -> {
          keeper.save(name, "ann", app.stateOf("taken"), Set.of(ROTATES, LENT));
          return "OK session saved";
        };
    assertThat(b.open(app).notes()).contains("others took each new login first");
    assertThat(keeper.renewals).isEqualTo(3);
  }

  @Test
  void strangersCookieInTheCallThatMeetsTheSignIn_isNoRotation() {
    app.set("{'auto_login': false}");
    app.login();
    a.open(app);
    a.act(
        () -> {
          a.browser().put(app, "stranger");
          a.browser().load("GET", app.origin + "/home");
        });
    assertThat(app.flags()).isEmpty();
  }

  @Test
  void claimOnOneChange_isTakenBackAtTheSignInPage() {
    app.set("{'auto_login': false}");
    app.login();
    a.open(app);
    a.browser().put(app, "stranger");
    a.watch();
    assertThat(app.flags()).containsExactlyInAnyOrder(ROTATES, LENT);
    a.open(app);
    assertThat(app.flags()).isEmpty();
  }

  @Test
  void claimThatASecondChangeHasConfirmed_outlastsTheSignInPage() {
    app.set("{'auto_login': false}");
    app.login();
    app.rotates = true;
    takeTurns(app, a, a);
    app.expire();
    a.open(app);
    assertThat(app.flags()).containsExactlyInAnyOrder(ROTATES, LENT);
  }

  @Test
  void twoChangesInOneCall_areClaimedAtOnce_andForGood() {
    app.set("{'auto_login': false}");
    app.login();
    a.open(app);
    app.rotates = true;
    a.act(
        () -> {
          for (int change = 0; change < 2; change++) {
            assertThat(app.flags()).isEmpty();
            a.browser().request(app);
            a.agent.logins().sync(false);
          }
          assertThat(app.flags()).contains(ROTATES);
          app.expire();
          a.browser().load("GET", app.origin + "/home");
        });
    assertThat(app.flags()).contains(ROTATES);
  }

  private static FakeSite rotating(FakeSite site) {
    site.rotates = true;
    site.login();
    return site;
  }

  private static void takeTurns(FakeSite site, Session... sessions) {
    for (Session session : sessions) {
      assertThat(session.open(site).isSignedIn()).isTrue();
    }
    assertThat(site.replays).isZero();
  }

  @Test
  void savedLoginThatHasExpiredToo_isRenewedInTheSameCall() {
    app.rotates = true;
    app.login();
    a.open(app);
    b.open(app);
    b.agent.close();
    app.expire();

    FakeProfile.Result result = a.open(app);
    assertThat(result.isSignedIn()).isTrue();
    assertThat(result.notes()).containsOnlyOnce("was renewed");
  }

  @Test
  void writeIsToldOnce_whenTheSavedLoginHasExpiredToo() {
    app.rotates = true;
    app.login();
    a.open(app);
    b.open(app);
    b.agent.close();
    app.expire();

    FakeProfile.Result result = a.act(() -> a.browser().load("POST", app.origin + "/buy"));
    assertThat(result.notes()).containsOnlyOnce("Nothing was sent again");
    assertThat(a.open(app).isSignedIn()).isTrue();
  }
}
