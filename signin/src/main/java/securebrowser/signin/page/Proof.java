package securebrowser.signin.page;

import java.util.HashMap;
import java.util.Map;
import securebrowser.common.config.Site;
import securebrowser.common.state.BrowserState;

/**
 * Loads a state into a fresh context, and compares {@code check_url} there with its signed-out
 * view.
 */
public final class Proof {
  private static final long PATIENCE_MILLIS = 6000;
  private static final long SETTLED_MILLIS = 60;
  private static final long LASTING_MILLIS = 1200;

  /**
   * What a trial showed.
   *
   * @param state the state afterwards: loading a page can rotate a token
   * @param headers the request headers that were sent
   */
  public record Result(
      boolean signedIn, boolean unsure, BrowserState state, Map<String, String> headers) {}

  private final Chromium chromium;
  private final Site site;
  private final Map<String, Window> signedOut = new HashMap<>();
  private String url;

  public Proof(Chromium chromium, Site site) {
    this.chromium = chromium;
    this.site = site;
    this.url = site.checkUrl();
  }

  /** For a saved session. A plain case is told from one page, in half the time of a comparison. */
  public Result again(BrowserState state) {
    try (Window window = chromium.open(state).visit(url)) {
      for (long end = System.currentTimeMillis() + PATIENCE_MILLIS;
          window.quietMillis() < SETTLED_MILLIS && System.currentTimeMillis() < end; ) {
        window.pause();
      }
      return View.of(window, site).isConvincing(site)
          ? resultOf(View.Verdict.SIGNED_IN, state, window)
          : orSecondChoice(resultOf(judge(window), state, window));
    }
  }

  Result of(BrowserState state) {
    return orSecondChoice(trial(state));
  }

  private Result orSecondChoice(Result result) {
    if (result.unsure() && hasSecondChoice()) {
      url = site.loginUrl();
      Result second = trial(result.state());
      // Some sites show their form to everyone, so this page can prove a session but not deny one.
      url = second.signedIn() ? url : site.checkUrl();
      return second.signedIn() ? second : result;
    }
    return result;
  }

  /**
   * A front page can look the same to everyone. Unless the site file says where to judge, the
   * sign-in page is next.
   */
  private boolean hasSecondChoice() {
    return site.success().isEmpty()
        && url.equals(site.origin() + "/")
        && !url.equals(site.loginUrl())
        && site.loginUrl().startsWith(url);
  }

  private Result trial(BrowserState state) {
    signedOut();
    try (Window window = chromium.open(state).visit(url)) {
      return resultOf(judge(window), state, window);
    }
  }

  private static Result resultOf(View.Verdict verdict, BrowserState state, Window window) {
    return verdict == View.Verdict.SIGNED_IN
        ? new Result(true, false, state.with(window.state()), window.headersSent())
        : new Result(false, verdict == View.Verdict.UNSURE, state, Map.of());
  }

  /** Whether a page is beyond doubt a signed-in one, as it stands. */
  boolean shownBy(Window window) {
    return View.of(window, site).against(View.of(signedOut(), site), site)
        == View.Verdict.SIGNED_IN;
  }

  /**
   * Watches the page until a verdict has lasted: scripts show a shell first and the truth later.
   */
  View.Verdict judge(Window window) {
    long start = System.currentTimeMillis();
    long since = start;
    View.Verdict last = View.Verdict.UNSURE;
    while (true) {
      window.pause();
      View.Verdict verdict = View.of(window, site).against(View.of(signedOut(), site), site);
      long now = System.currentTimeMillis();
      since = verdict == last ? since : now;
      last = verdict;
      long quiet = Math.min(window.quietMillis(), signedOut().quietMillis());
      boolean late = now - start > (quiet == 0 ? 3 * PATIENCE_MILLIS : PATIENCE_MILLIS);
      boolean lasted =
          (verdict != View.Verdict.UNSURE || hasSecondChoice())
              && now - since >= LASTING_MILLIS
              && (quiet >= SETTLED_MILLIS || now - since > PATIENCE_MILLIS / 2);
      if (lasted || (verdict == View.Verdict.SIGNED_IN && quiet >= SETTLED_MILLIS)) {
        return verdict == View.Verdict.LIKELY ? View.Verdict.SIGNED_IN : verdict;
      }
      if (late && (verdict == View.Verdict.UNSURE || now - start > 4 * PATIENCE_MILLIS)) {
        return View.Verdict.UNSURE;
      }
    }
  }

  private Window signedOut() {
    return signedOut.computeIfAbsent(url, page -> chromium.open(BrowserState.EMPTY).visit(page));
  }
}
