package securebrowser.gate.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import securebrowser.gate.browser.FakeProfile.Result;
import securebrowser.gate.browser.FakeProfile.Session;
import securebrowser.gate.mask.PageText;

/** A login that has expired renews itself, and only then. */
class LoginRenewalTest extends TwoSessions {
  private static final String HINT = "Call secure_login";

  @BeforeEach
  void signInAndExpire() {
    app.login();
    a.open(app);
    b.open(app);
    app.expire();
  }

  @Test
  void oneRenewalServesEverySession_andLoadsThePageThatWasAskedFor() {
    String orders = app.origin + "/orders#late";
    assertThat(a.open(orders))
        .isEqualTo(
            new Result(
                orders,
                false,
                "The login of app had expired, so it was renewed and the page was loaded again."));
    assertThat(b.open(orders)).isEqualTo(new Result(orders, false, ""));
    assertThat(keeper.renewals).isEqualTo(1);
  }

  @Test
  void loginThatAnotherSessionRenewedDuringTheCall_isUsed() {
    Result result =
        a.act(
            () -> {
              a.browser().load("GET", app.origin + "/orders");
              b.open(app);
            });
    assertThat(result.isSignedIn()).isTrue();
    assertThat(keeper.renewals).isEqualTo(1);
  }

  @Test
  void writeIsNeverRepeated() {
    Result result = a.act(() -> a.browser().load("POST", app.origin + "/buy"));
    assertThat(result.notes()).contains("was renewed.", "Nothing was sent again");
    assertThat(a.look().notes()).isEmpty();
    assertThat(a.browser().steps)
        .filteredOn(step -> step.url().contains(PageText.of("/buy")))
        .hasSize(1);
    assertThat(keeper.renewals).isEqualTo(1);
  }

  @Test
  void pageThatWasActedOn_isNeverReplaced() {
    Result result =
        a.act(
            () -> {
              a.browser().touch();
              a.browser().showsForm = true;
            });
    assertThat(result.notes()).contains(HINT);
    assertThat(keeper.renewals).isZero();
  }

  @Test
  void sitesOwnSignOut_isNotUndone_untilTheNextLoad() {
    assertThat(a.open(app.origin + "/logout").notes()).contains(HINT);
    assertThat(keeper.renewals).isZero();
    assertThat(a.open(app).isSignedIn()).isTrue();
  }

  @Test
  void siteThatWasLoggedOutOrNeverLoggedIn_isNotSignedInTo() {
    keeper.logout(app.name);
    assertThat(a.open(app).notes()).contains(HINT);
    assertThat(a.open(spa).notes()).contains(HINT);
    assertThat(keeper.renewals).isZero();
  }

  @Test
  void logoutDuringTheCall_isNotUndone() {
    Result result =
        a.act(
            () -> {
              a.browser().load("GET", app.origin + "/orders");
              keeper.logout(app.name);
            });
    assertThat(result.notes()).contains("it has been logged out");
    assertThat(keeper.renewals).isZero();
  }

  @Test
  void withoutAutoLogin_thereIsOnlyANote() {
    app.set("{'auto_login': false}");
    assertThat(a.open(app).notes()).contains(HINT);
    assertThat(keeper.renewals).isZero();
  }

  @Test
  void failureIsTold_andTriedAgainOnlyByACallThatNamesAPage() {
    keeper.helper = site -> "FAILED credentials refused";
    assertThat(a.open(app).notes()).contains("signing in again failed", "credentials refused");
    a.look();
    assertThat(keeper.renewals).isEqualTo(1);
    a.open(app);
    assertThat(keeper.renewals).isEqualTo(2);
  }

  @Test
  void afterNeedsHuman_nothingIsTriedUntilSomeoneHasLoggedIn() {
    keeper.helper = site -> "NEEDS-HUMAN approve the sign-in";
    for (Session session : List.of(a, b, a)) {
      assertThat(session.open(app).notes()).contains("NEEDS-HUMAN");
    }
    assertThat(keeper.renewals).isEqualTo(1);
    assertThat(app.flags()).isEmpty();
    app.login();
    app.expire();
    a.open(app);
    assertThat(keeper.renewals).isEqualTo(2);
  }

  @Test
  void pageThatShowsAFormToAGoodLogin_costsOneProof() {
    app.login();
    for (int again = 0; again < 3; again++) {
      assertThat(a.open(app.origin + "/admin").notes()).isEmpty();
    }
    assertThat(keeper.renewals).isEqualTo(1);
    assertThat(app.signIns).isEqualTo(2);
  }

  @Test
  void renewedLoginNeverEntersWhereScriptHasRun() {
    assertThat(a.evaluate()).isTrue();
    FakeBrowser scripted = a.browser();
    Result result = a.open(app);
    assertThat(result.isSignedIn()).isTrue();
    assertThat(result.notes()).contains("your script had run");
    assertThat(app.tokenIn(scripted.state)).contains(app.issued.get(0));
  }

  @Test
  void callThatIsCancelledDuringARenewal_ends() {
    keeper.helper =
        site -> {
          a.cancelled.complete(true);
          return "OK";
        };
    assertThatThrownBy(() -> a.open(app)).hasMessageContaining("cancelled");
  }
}
