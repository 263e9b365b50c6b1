package securebrowser.signin.page;

import java.util.HashMap;
import java.util.Map;
import securebrowser.common.BrowserState;
import securebrowser.settings.Site;
import securebrowser.signin.carry.DataCalls;
import securebrowser.signin.carry.Trial;
import securebrowser.signin.survey.View;

/**
 * Loads a state into a fresh context, and compares {@code check_url} there with its signed-out
 * view.
 */
public final class Proof {
  private static final long PATIENCE_MILLIS = 6000;
  private static final long SETTLED_MILLIS = 60;
  private static final long LASTING_MILLIS = 1200;
  private static final long FOLLOW_UP_MILLIS = 400;
  private static final long MAX_FOLLOW_UP_MILLIS = 2000;

  private final Chromium chromium;
  private final Site site;
  private final Map<String, Window> signedOut = new HashMap<>();
  private String url;

  public Proof(Chromium chromium, Site site) {
    this.chromium = chromium;
    this.site = site;
    this.url = site.checkUrl();
  }

  /** For a saved login. A plain case is told from one page, in half the time of a comparison. */
  public Trial again(BrowserState state) {
    try (Window window = chromium.open(state).visit(url)) {
      window.settle(SETTLED_MILLIS, PATIENCE_MILLIS);
      return window.view(site).isConvincing(site)
          ? resultOf(View.Verdict.SIGNED_IN, state, window)
          : orSecondChoice(resultOf(judge(window), state, window), false);
    }
  }

  Trial of(BrowserState state) {
    return orSecondChoice(trial(state, false), false);
  }

  /** Also waits for the calls that the page's script makes with what its first calls brought. */
  Trial withFollowUps(BrowserState state) {
    return orSecondChoice(trial(state, true), true);
  }

  private Trial orSecondChoice(Trial result, boolean followUps) {
    if (result.unsure() && hasSecondChoice()) {
      url = site.loginUrl();
      Trial second = trial(result.state(), followUps);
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

  private Trial trial(BrowserState state, boolean followUps) {
    signedOut();
    try (Window window = chromium.open(state).visit(url)) {
      View.Verdict verdict = judge(window);
      if (followUps && verdict == View.Verdict.SIGNED_IN) {
        awaitFollowUps(window);
      }
      return resultOf(verdict, state, window);
    }
  }

  // A page that has made no call has nothing to follow up, so it costs no wait.
  private void awaitFollowUps(Window window) {
    if (chromium.hasSharedWorker() || !window.traffic().dataCalls().isEmpty()) {
      window.settle(FOLLOW_UP_MILLIS, MAX_FOLLOW_UP_MILLIS);
    }
  }

  private Trial resultOf(View.Verdict verdict, BrowserState state, Window window) {
    if (verdict != View.Verdict.SIGNED_IN) {
      return new Trial(false, verdict == View.Verdict.UNSURE, state, DataCalls.NONE);
    }
    BrowserState after = window.state();
    BrowserState rotated = after.filter(item -> state.keys().contains(item.key()));
    BrowserState pickedUp =
        after.filter(item -> !state.keys().contains(item.key()) && item.belongsTo(site.origin()));
    return new Trial(
        true,
        false,
        state.with(rotated).with(window.traffic().sourcesOf(pickedUp).own(pickedUp)),
        window.traffic().dataCalls());
  }

  /** Whether a page is beyond doubt a signed-in one, as it stands. */
  boolean shownBy(Window window) {
    return window.view(site).against(signedOut().view(site), site) == View.Verdict.SIGNED_IN;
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
      View.Verdict verdict = window.view(site).against(signedOut().view(site), site);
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
