package securebrowser.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Playwright;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.KeeperLine;
import securebrowser.common.Messages.Briefing;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Messages.Stopped;
import securebrowser.common.Messages.Typed;
import securebrowser.common.Request;
import securebrowser.settings.Config;
import securebrowser.settings.Layout;
import securebrowser.settings.Site;
import securebrowser.signin.carry.Trial;
import securebrowser.signin.page.Authorizations;
import securebrowser.signin.page.Chromium;
import securebrowser.signin.page.Credentials;
import securebrowser.signin.page.Harvest;
import securebrowser.signin.page.NeedsHuman;
import securebrowser.signin.page.Proof;
import securebrowser.signin.page.Steps;
import securebrowser.signin.page.Window;

/**
 * One login: it confirms the saved one, or signs in and saves a new one, or says why it stopped.
 */
final class Attempt {
  private final KeeperLine keeper;
  private final Briefing briefing;
  private final Supplier<Playwright> playwright;
  private boolean secretTyped;
  private String aside = "";
  private Optional<String> picture = Optional.empty();

  Attempt(KeeperLine keeper, Briefing briefing, Supplier<Playwright> playwright) {
    this.keeper = keeper;
    this.briefing = briefing;
    this.playwright = playwright;
  }

  void run() {
    try {
      logIn();
    } catch (Failure e) {
      keeper.ask(
          Request.STOP,
          new Stopped(
              e instanceof NeedsHuman,
              Failure.describe(e) + aside,
              secretTyped,
              picture,
              List.of()));
    } catch (IOException | RuntimeException | Error e) {
      String detail = Failure.describe(e) + " in the login helper";
      keeper.ask(
          Request.STOP,
          new Stopped(false, detail, secretTyped, Optional.empty(), Failure.trace(e)));
    }
  }

  private void logIn() throws IOException {
    Config config = new Config(Layout.installed());
    Site site =
        Site.parse(
            briefing.site(),
            config.fileOf(briefing.site()).toString(),
            briefing.siteFile().getBytes(UTF_8));
    if (briefing.mode().display().filter(display -> display.name().isEmpty()).isPresent()) {
      throw new Failure("--headed needs an X display, and DISPLAY is not set; use --human");
    }
    int wait = briefing.mode().codeWait();
    try (CodeBox codes =
        wait > 0 ? new CodeBox(config.layout(), site.name(), Duration.ofSeconds(wait)) : null) {
      logIn(config, site, new KeeperCredentials(keeper, site, Optional.ofNullable(codes)));
    }
  }

  private void logIn(Config config, Site site, KeeperCredentials credentials) throws IOException {
    Chromium chromium =
        new Chromium(
            playwright, config, site, credentials::proxyPassword, briefing.mode().display());
    Proof proof = new Proof(chromium, site);
    if (!reuse(proof, chromium.authorizations())) {
      signIn(site, chromium, new Harvest(site, proof, chromium.authorizations()), credentials);
    }
  }

  private boolean reuse(Proof proof, Authorizations authorizations) {
    BrowserState saved = briefing.saved();
    if (saved.isEmpty()) {
      return false;
    }
    Trial trial = proof.again(saved);
    if (trial.signedIn()) {
      if (authorizations.sentBySite()) {
        keeper.ask(Request.CLOSE_OWN_SCRIPT);
      }
      keeper.ask(Request.CONFIRM, trial.state().changedSince(saved));
    }
    return trial.signedIn();
  }

  private void signIn(Site site, Chromium chromium, Harvest harvest, Credentials credentials)
      throws IOException {
    BrowserState remembered = briefing.helperState();
    Window window = chromium.open(remembered);
    Steps steps = new Steps(site, window, harvest, credentials, !remembered.isEmpty());
    ProvedLogin login;
    try {
      if (site.secrets().isEmpty()) {
        throw new NeedsHuman("this site is signed in only by hand");
      }
      if (briefing.backOff().isPresent()) {
        throw new Failure(briefing.backOff().get());
      }
      login = steps.run();
    } catch (Failure stopped) {
      if (briefing.mode().human()
          || (briefing.mode().display().isPresent() && stopped instanceof NeedsHuman)) {
        System.err.println("Over to you: " + Failure.describe(stopped));
        new HandOff(site, window, steps::assist, () -> harvest.from(window, steps.password()))
            .run(terminal(), this::save);
        return;
      }
      if (!(stopped instanceof StoreFailure)) {
        secretTyped = steps.typedASecret();
        aside = chromium.localRefusal().map(why -> "; also, " + why).orElse("");
        picture = Evidence.picture(window.page(), secretTyped || !remembered.isEmpty());
      }
      throw stopped;
    }
    save(login);
  }

  private Optional<Supplier<Typed>> terminal() {
    return briefing.mode().human()
        ? Optional.of(() -> keeper.ask(Request.HAND_OFF_LINE))
        : Optional.empty();
  }

  private void save(ProvedLogin login) {
    keeper.ask(Request.SAVE, login);
  }
}
