package securebrowser.signin.page;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.browser.Spellings;
import securebrowser.common.config.Site;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.StateItem;

/** Turns the sign-in window's state into a proved session. */
public final class Harvest {
  private static final Pattern TOKEN =
      Pattern.compile(
          "eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.|(access|refresh|auth|id)[_-]?token",
          Pattern.CASE_INSENSITIVE);
  private static final int MIN_SECRET = 12;

  /**
   * A session that a fresh context accepted.
   *
   * @param helperState what belongs to the identity provider
   */
  public record Session(BrowserState state, BrowserState helperState, boolean scriptReadable) {}

  private final Site site;
  private final Proof proof;
  private BrowserState lastTried = BrowserState.EMPTY;
  private int requestsThen;
  private boolean unsure;

  public Harvest(Site site, Proof proof) {
    this.site = site;
    this.proof = proof;
  }

  /** Tries the window's state, unless that very state has failed before. */
  public Optional<Session> from(Window window, Optional<Secret> password) {
    BrowserState all = window.state();
    // A server can promote a session without changing its cookie, but not without hearing from the
    // page.
    if (all.isEmpty()
        || (all.changedSince(lastTried).isEmpty() && window.requests() == requestsThen)) {
      return Optional.empty();
    }
    lastTried = all;
    requestsThen = window.requests();
    // Cookies ignore ports and can span a domain, so who set one tells more than where it goes.
    Set<String> providers =
        site.loginOrigins().isEmpty()
            ? new HashSet<>()
            : window.cookiesSetBy(site.loginOrigins()::contains);
    if (!providers.isEmpty()) {
      providers.removeAll(window.cookiesSetBy(site.origin()::equals));
    }
    BrowserState wide =
        all.filter(
            item ->
                item.belongsTo(site.origin())
                    || (site.loginOrigins().stream().anyMatch(item::belongsTo)
                        ? site.shareLoginOrigins()
                        : isNearby(item)));
    BrowserState narrow =
        wide.filter(
            item ->
                site.shareLoginOrigins()
                    || item.kind() != StateItem.Kind.COOKIE
                    || !providers.contains(item.name()));
    return prove(narrow, all, window, password)
        .or(
            () ->
                wide.keys().equals(narrow.keys())
                    ? Optional.empty()
                    : prove(wide, all, window, password));
  }

  /**
   * Why no session came of a window that shows no form any more; empty if it is plainly signed out.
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

  private Optional<Session> prove(
      BrowserState state, BrowserState all, Window window, Optional<Secret> password) {
    Proof.Result full = proof.of(state);
    unsure = full.unsure();
    if (!full.signedIn()) {
      return Optional.empty();
    }
    BrowserState proved = own(full.state(), state);
    BrowserState readable = proved.filter(item -> !item.isHttpOnly());
    boolean exposed =
        !readable.isEmpty()
            && (readable.keys().equals(proved.keys())
                || holdsCredential(readable, proved, password)
                || window.headersSent().containsKey("authorization")
                || full.headers().containsKey("authorization"));
    if (!readable.isEmpty() && !exposed) {
      Proof.Result alone = proof.of(readable);
      exposed = alone.signedIn() || alone.unsure();
      // That trial may have rotated a token, or upset the site.
      full =
          proof.of(proved.with(alone.state().filter(item -> readable.keys().contains(item.key()))));
      proved = own(full.state(), state);
    }
    Set<String> kept = proved.keys();
    return full.signedIn()
        ? Optional.of(
            new Session(
                proved,
                all.filter(item -> item.isHttpOnly() && !kept.contains(item.key())),
                exposed))
        : Optional.empty();
  }

  /**
   * Of a sibling host such as api.example.com, or partitioned under this site. Other sites' logins
   * stay behind.
   */
  private boolean isNearby(StateItem item) {
    String host = site.origin().host();
    String parent =
        host.matches("[^.]+\\.[^.]{4,}\\.[a-z.]+") ? host.substring(host.indexOf('.')) : "." + host;
    return ("." + item.domain()).endsWith(parent)
        || Origin.ofUrl(item.json().get("partitionKey").asString(""))
            .filter(top -> Hosts.cookieReaches("." + top.host(), host))
            .isPresent();
  }

  private BrowserState own(BrowserState after, BrowserState before) {
    return after.filter(
        item -> before.keys().contains(item.key()) || item.belongsTo(site.origin()));
  }

  private static boolean holdsCredential(
      BrowserState readable, BrowserState all, Optional<Secret> password) {
    String text = readable.toJson().toString();
    Stream<String> hidden =
        all.items().stream()
            .filter(StateItem::isHttpOnly)
            .map(item -> item.value().asString(""))
            .filter(value -> value.length() >= MIN_SECRET);
    return TOKEN.matcher(text).find()
        || Stream.concat(hidden, password.map(Secret::reveal).stream())
            .flatMap(Spellings::inStorage)
            .anyMatch(text::contains);
  }
}
