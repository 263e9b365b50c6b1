package securebrowser.signin.page;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import securebrowser.common.BrowserState;
import securebrowser.config.Site;
import securebrowser.pages.Judge;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading;
import securebrowser.pages.Survey;
import securebrowser.signin.carry.Trial;
import securebrowser.signin.teach.Scene;
import securebrowser.signin.teach.SuccessSelectors;
import securebrowser.signin.teach.TypedTexts;

/** Decides whether a lesson has led to a login, and finds the {@code success} that proves it. */
final class LessonVerifier {
  /** The account's page, and its mark. With none, the helper's own judgement is enough. */
  record Passed(Scene account, Optional<String> success, List<String> notes) {}

  private record Moment(int writes, String url) {}

  private static final String DOUBT =
      "The page has no sign-out control or menu, so success is a guess. Check that the site will show it every day, or else run: %s";

  private final Chromium chromium;
  private final Window window;
  private final Explanation explanation;
  private BrowserState tried = BrowserState.EMPTY;
  private BrowserState latest = BrowserState.EMPTY;
  private Optional<Moment> triedAt = Optional.empty();

  LessonVerifier(Chromium chromium, Window window, Explanation explanation) {
    this.chromium = chromium;
    this.window = window;
    this.explanation = explanation;
  }

  /** Whether the page may be an account's, and has not been tried as it is. */
  boolean isWorthTrying(Site site, Survey page) {
    Judge judge = new Judge(site);
    return judge.mayBeAnAccount(page)
        && !judge.read(page).is(Reading.Kind.PROMPT)
        && !(triedAt.equals(Optional.of(moment())) && window.state().changedSince(tried).isEmpty());
  }

  /** If the person has {@code claimed} to be signed in, a {@code success} alone can prove it. */
  Optional<Passed> examine(Site site, Supplier<TypedTexts> typedTexts, boolean claimed) {
    BrowserState now = window.state();
    // An earlier proof may have spent the window's own token.
    latest = now.changedSince(tried).isEmpty() ? latest : now;
    tried = now;
    triedAt = Optional.of(moment());
    Scene account = TargetFinder.sceneOf(List.of(window.page().mainFrame()));
    Optional<String> landing = LoginExtractor.addressOf(account.url(), window);
    boolean known = proves(site, landing);
    if (!known && !claimed) {
      return Optional.empty();
    }
    Scene signedOut = signedOutScene(landing.orElse(site.checkUrl()));
    TypedTexts typed = typedTexts.get();
    Predicate<String> marksIt =
        mark -> proves(site.untaught(site.loginOrigins(), Optional.of(mark)), landing);
    List<String> lasting = SuccessSelectors.lasting(account, signedOut, typed);
    Optional<String> success = lasting.stream().filter(marksIt).findFirst();
    // A mark that goes away would fail every login, so a doubtful one is only for want of any
    // proof.
    if (known || success.isPresent()) {
      return Optional.of(new Passed(account, success, List.of()));
    }
    return SuccessSelectors.likely(account, signedOut, typed).stream()
        .filter(mark -> !lasting.contains(mark))
        .filter(marksIt)
        .findFirst()
        .map(
            mark ->
                new Passed(
                    account,
                    Optional.of(mark),
                    List.of(DOUBT.formatted(site.setCommand("success", "'SELECTOR'")))));
  }

  private boolean proves(Site site, Optional<String> landing) {
    Proof proof = new Proof(chromium, site, explanation);
    proof.consider(landing, Optional.empty(), false);
    Trial trial = proof.of(latest, false);
    latest = trial.state();
    return trial.signedIn();
  }

  private Scene signedOutScene(String url) {
    try (Window signedOut = chromium.open(BrowserState.EMPTY, Set.of()).probe(url)) {
      while (!signedOut.isOverdue() && signedOut.look(Pace.FINISHED).isEmpty()) {}
      return TargetFinder.sceneOf(signedOut.page().frames());
    }
  }

  private Moment moment() {
    return new Moment(window.writes(), window.page().url());
  }
}
