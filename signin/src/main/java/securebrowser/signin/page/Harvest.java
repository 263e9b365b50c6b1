package securebrowser.signin.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.browser.Spellings;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Records;
import securebrowser.common.Secret;
import securebrowser.common.StateItem;
import securebrowser.settings.Site;
import securebrowser.signin.carry.Narrowing;
import securebrowser.signin.carry.Sources;
import securebrowser.signin.carry.Trial;
import securebrowser.signin.survey.View;

/** Turns the sign-in window's state into a proved login. */
public final class Harvest {
  private static final Pattern TOKEN =
      Pattern.compile(
          "eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.|(access|refresh|auth|id)[_-]?token",
          Pattern.CASE_INSENSITIVE);
  private static final int MIN_SECRET = 12;

  private final Site site;
  private final Proof proof;
  private final Authorizations authorizations;
  private BrowserState lastTried = BrowserState.EMPTY;
  private int requestsThen;
  private boolean unsure;

  public Harvest(Site site, Proof proof, Authorizations authorizations) {
    this.authorizations = authorizations;
    this.site = site;
    this.proof = proof;
  }

  /** Tries the window's state, unless that very state has failed before. */
  public Optional<ProvedLogin> from(Window window, Optional<Secret> password) {
    BrowserState all = window.state();
    // A server can promote a session without changing its cookie, but not without hearing from the
    // page.
    if (all.isEmpty()
        || (all.changedSince(lastTried).isEmpty() && window.requests() == requestsThen)) {
      return Optional.empty();
    }
    lastTried = all;
    requestsThen = window.requests();
    Sources sources = window.traffic().sourcesOf(all);
    Trial narrowest = Narrowing.find(sources.own(all), sources.others(all), proof::withFollowUps);
    unsure = narrowest.unsure();
    return narrowest.signedIn() ? classify(narrowest.state(), all, password) : Optional.empty();
  }

  /**
   * Why no login came of a window that shows no form any more; empty if it is plainly signed out.
   */
  Optional<Failure> explain(Window window) {
    if (!unsure
        && (proof.shownBy(window)
            || proof.judge(window.visit(site.checkUrl())) == View.Verdict.SIGNED_IN)) {
      return Optional.of(
          new Failure(
              "the sign-in worked, but it cannot be carried over to a new browser: "
                  + (site.loginOrigins().isEmpty() || site.shareLoginOrigins()
                      ? "the site keeps it outside cookies and storage, or ties it to one window"
                      : "it may need the identity provider's session; set share_login_origins to give the agent that too")));
    }
    return unsure
        ? Optional.of(
            new Failure(
                site.success().isPresent()
                    ? "cannot tell whether the sign-in worked: \"success\" must be visible on check_url when signed in, and only then; correct it"
                    : "cannot tell whether the sign-in worked; add \"success\", a selector that is visible on check_url only when signed in"))
        : Optional.empty();
  }

  /** Finds out whether page script could get at a credential of a state that was proved. */
  private Optional<ProvedLogin> classify(
      BrowserState proved, BrowserState all, Optional<Secret> password) {
    BrowserState readable = proved.filter(item -> !item.isHttpOnly());
    if (readable.isEmpty()) {
      return Optional.of(login(proved, all, false));
    }
    if (readable.keys().equals(proved.keys())
        || holdsCredential(readable, proved, password)
        || authorizations.sentByAnyPage()) {
      return Optional.of(login(proved, all, true));
    }
    Trial alone = proof.of(readable);
    // That trial may have rotated a token, or upset the site.
    Trial again =
        proof.of(proved.with(alone.state().filter(item -> readable.keys().contains(item.key()))));
    return again.signedIn()
        ? Optional.of(login(again.state(), all, alone.signedIn() || alone.unsure()))
        : Optional.empty();
  }

  // The header is asked for last: the sign-in window's page has gone on running during the proofs.
  private ProvedLogin login(BrowserState proved, BrowserState all, boolean storedReadably) {
    return new ProvedLogin(
        proved,
        all.filter(item -> item.isHttpOnly() && !proved.keys().contains(item.key())),
        storedReadably || authorizations.sentBySite());
  }

  private static boolean holdsCredential(
      BrowserState readable, BrowserState all, Optional<Secret> password) {
    String text = new String(Records.bytes(readable), UTF_8);
    Stream<String> hidden =
        all.items().stream()
            .filter(StateItem::isHttpOnly)
            .map(item -> item.value().asText())
            .filter(value -> value.length() >= MIN_SECRET);
    return TOKEN.matcher(text).find()
        || Stream.concat(hidden, password.map(Secret::reveal).stream())
            .flatMap(Spellings::inStorage)
            .anyMatch(text::contains);
  }
}
