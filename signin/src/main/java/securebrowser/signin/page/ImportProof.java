package securebrowser.signin.page;

import com.microsoft.playwright.PlaywrightException;
import java.util.Optional;
import java.util.function.Function;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.config.Site;
import securebrowser.pages.Finding;
import securebrowser.pages.Need;
import securebrowser.signin.carry.HttpOnlyTrials;
import securebrowser.signin.carry.Narrowing;
import securebrowser.signin.carry.Trial;
import securebrowser.signin.export.Export;

/** Proves a session from a person's own browser, as a sign-in's is proved. */
public record ImportProof(
    Site site, Proof proof, Authorizations authorizations, Credentials credentials) {
  public ProvedLogin of(Export export) {
    Function<BrowserState, Trial> prove = this::tryState;
    proof.consider(Optional.empty(), Optional.empty(), false);
    Trial trial = Narrowing.find(export.own(), export.others(), prove);
    if (!trial.signedIn()) {
      throw refusal(proof.finding());
    }
    Trial hidden = HttpOnlyTrials.hide(trial, export.unmarked(), prove);
    ProvedLogin login =
        Optional.of(hidden.state())
            .filter(any -> hidden.signedIn())
            .flatMap(
                state ->
                    // Nothing is kept back for the helper, as a provider's session would be.
                    new LoginExtractor(site, proof, authorizations)
                        .classify(state, state, Optional.empty()))
            .orElseThrow(
                () ->
                    new Failure(
                        "the site took the session once, and then no longer; close its tabs in"
                            + " your browser as soon as you have exported it, and try again"));
    // The site may set such a cookie again at any time, and then for script to read.
    boolean guessed = login.state().keys().stream().anyMatch(export.unmarked()::contains);
    return new ProvedLogin(
        login.state(),
        login.helperState(),
        login.scriptReadable() || guessed || mayShowThePassword(login.state()),
        login.flags(),
        true,
        login.proof());
  }

  /** Some sites keep the password where script reads it. A sign-in knows what it has typed. */
  private boolean mayShowThePassword(BrowserState login) {
    BrowserState readable = login.filter(item -> !item.isHttpOnly());
    if (readable.isEmpty() || site.secrets().isEmpty()) {
      return false;
    }
    try {
      return LoginExtractor.holdsCredential(readable, login, Optional.of(credentials.password()));
    } catch (Failure storeOrBackOff) {
      return true;
    }
  }

  private Trial tryState(BrowserState state) {
    try {
      return proof.of(state, true);
    } catch (PlaywrightException quotesTheCookie) {
      throw new Failure("the browser could not load the session; export it in another format");
    }
  }

  private Failure refusal(Finding finding) {
    if (finding.is(Finding.Verdict.SIGNED_OUT)) {
      return new Failure(
          site.origin()
              + " asks a browser with that session to sign in; export it again while you are"
              + " signed in. A site that keeps its login in storage needs a Playwright storage"
              + " state, and one that ties it to a device or an address cannot be imported");
    }
    if (finding.is(Finding.Verdict.HALF_WAY)) {
      return new Failure(
          "the session does not reach the account: "
              + finding.need().orElse(Need.UNKNOWN).words()
              + "; finish the sign-in in your own browser, and export it again");
    }
    return new Failure(
        "no page shows a sign of an account that a stranger lacks. If the session is still good,"
            + " name a page of the account with: %s, or what only an account shows with: %s"
                .formatted(
                    site.setCommand("check_url", "URL"), site.setCommand("success", "'SELECTOR'")));
  }
}
