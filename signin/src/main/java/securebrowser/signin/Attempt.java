package securebrowser.signin;

import securebrowser.keeper.CodeBox;
import securebrowser.keeper.Outcome;
import securebrowser.keeper.SignInService;
import securebrowser.keeper.store.Backoff;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import securebrowser.common.Failure;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.config.Site;
import securebrowser.common.json.Json;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Threads;
import securebrowser.keeper.Audit;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.common.state.SignIn;
import securebrowser.common.state.StateItem;
import securebrowser.signin.page.Chromium;
import securebrowser.signin.page.Harvest;
import securebrowser.signin.page.NeedsHuman;
import securebrowser.signin.page.Proof;
import securebrowser.signin.page.Steps;
import securebrowser.signin.page.Window;
import securebrowser.keeper.store.SecretStore;
import securebrowser.keeper.store.Stores;

/** One run of the login helper for one site. */
final class Attempt {
  private static final Duration LIMIT = Duration.ofMinutes(4);

  /**
   * How to sign in.
   *
   * @param human a person finishes in the hand-off page
   * @param display the X variables of a visible window
   */
  record Mode(Optional<Duration> codeWait, boolean human, Map<String, String> display) {
    boolean attended() {
      return human || !display.isEmpty();
    }
  }

  private interface Task {
    Outcome run(Site site) throws IOException;
  }

  private final Config config;
  private final Layout layout;
  private final SiteName name;
  private final Audit audit;
  private final Stores stores;
  private final Clock clock = Clock.systemUTC();
  private String evidence = "";

  Attempt(Layout layout, SiteName name, Audit audit) {
    this.config = new Config(layout);
    this.layout = layout;
    this.name = name;
    this.audit = audit;
    this.stores = new Stores(layout);
  }

  int run(Mode mode) {
    return report(
        "login",
        LIMIT
            .plus(mode.codeWait().orElse(Duration.ZERO))
            .plus(mode.attended() ? HandOff.LIMIT : Duration.ZERO),
        site -> {
          Backoff backoff = new Backoff(layout, name, clock);
          SecretStore forProxy =
              ref -> {
                if (ref.store() == SecretRef.Store.ONE_PASSWORD) {
                  backoff.attempt(Backoff.Kind.QUOTA);
                }
                return stores.read(ref);
              };
          try (Chromium chromium = new Chromium(config, site, forProxy, mode.display())) {
            Proof proof = new Proof(chromium, site);
            LoginFiles sessions = LoginFiles.of(layout, site.profile());
            SavedLogins saved = sessions.load();
            if (reuse(saved, proof, sessions)) {
              return Outcome.ok("existing session reused");
            }
            BrowserState remembered =
                saved
                    .signIn(name)
                    .map(SignIn::helperState)
                    .orElse(BrowserState.EMPTY)
                    .filter(StateItem::isHttpOnly);
            signIn(
                site,
                mode,
                chromium.open(remembered),
                new Harvest(site, proof),
                backoff,
                !remembered.isEmpty());
            backoff.clear(Backoff.Kind.PASSWORD);
            return Outcome.ok("signed in, session saved");
          }
        });
  }

  int checkSecrets() {
    return report(
        "check-secrets",
        LIMIT,
        site -> {
          new SignInService(site, stores, new Backoff(layout, name, clock), Optional.empty())
              .check();
          return Outcome.ok("secrets are readable; nothing was typed");
        });
  }

  int logout() {
    return report(
        "logout",
        LIMIT,
        site ->
            Outcome.ok(
                LoginFiles.of(layout, site.profile()).forget(name)
                    ? "session forgotten"
                    : "there was no session"));
  }

  private boolean reuse(SavedLogins saved, Proof proof, LoginFiles sessions) {
    BrowserState state = saved.stateOf(name);
    if (state.isEmpty()) {
      return false;
    }
    Proof.Result result = proof.again(state);
    if (result.signedIn()) {
      sessions.rotate(saved, result.state().changedSince(state), clock.instant());
      sessions.confirm(name, clock.instant());
    }
    return result.signedIn();
  }

  private void signIn(
      Site site, Mode mode, Window window, Harvest harvest, Backoff backoff, boolean remembered)
      throws IOException {
    Consumer<Harvest.Session> save =
        session ->
            LoginFiles.of(layout, site.profile())
                .save(
                    name,
                    session.state(),
                    session.helperState(),
                    session.scriptReadable(),
                    clock.instant());
    try (CodeBox codes =
        mode.codeWait().isPresent() ? new CodeBox(layout, name, mode.codeWait().get()) : null) {
      Steps steps =
          new Steps(
              site,
              window,
              harvest,
              new SignInService(site, stores, backoff, Optional.ofNullable(codes)),
              remembered);
      try {
        if (site.secrets().isEmpty()) {
          throw new NeedsHuman("this site is signed in only by hand");
        }
        backoff.require(Backoff.Kind.PASSWORD);
        save.accept(steps.run());
      } catch (Failure stopped) {
        if (mode.attended() && (mode.human() || stopped instanceof NeedsHuman)) {
          System.err.println("Over to you: " + Failure.describe(stopped));
          new HandOff(site, window, steps::assist, () -> harvest.from(window, steps.password()))
              .run(mode.human(), save);
          return;
        }
        if (!(stopped instanceof StoreFailure)) {
          evidence =
              new Evidence(layout, name).screenshot(window, steps.typedASecret() || remembered);
        }
        throw stopped;
      }
    }
  }

  /** Runs a task under the site's lock and a deadline, and prints its one line. */
  private int report(String event, Duration limit, Task task) {
    Future<Outcome> running =
        Threads.submit(
            "login",
            () -> {
              Site site = config.site(name);
              try (FileChannel lock =
                  SafeFiles.openPrivate(
                      SafeFiles.privateDirectory(layout.run())
                          .resolve("login-" + name + ".lock"))) {
                lock.lock();
                audit.record(
                    event,
                    Json.object()
                        .put("site", name.value())
                        .put("origin", site.origin().toString()));
                return task.run(site);
              }
            });
    Outcome outcome;
    try {
      outcome = running.get(limit.toSeconds(), SECONDS);
    } catch (TimeoutException | InterruptedException e) {
      outcome =
          Outcome.failed(
              "no result after " + limit.toSeconds() + " s; check that the site answers");
    } catch (ExecutionException e) {
      outcome = outcomeOf(Objects.requireNonNullElse(e.getCause(), e));
    }
    try {
      audit.record(
          event + " result",
          Json.object()
              .put("site", name.value())
              .put("result", outcome.word() + ": " + outcome.detail()));
    } catch (Failure e) {
      System.err.println(Failure.describe(e));
    }
    return outcome.print(name);
  }

  private Outcome outcomeOf(Throwable problem) {
    if (problem instanceof NeedsHuman) {
      return Outcome.needsHuman(name, Failure.describe(problem) + evidence);
    }
    if (problem instanceof Failure) {
      return Outcome.failed(Failure.describe(problem) + evidence);
    }
    new Evidence(layout, name).log(problem);
    return Outcome.failed(problem.getClass().getSimpleName() + " in the login helper");
  }
}
