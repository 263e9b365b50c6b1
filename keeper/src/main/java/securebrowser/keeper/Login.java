package securebrowser.keeper;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Site;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Threads;
import securebrowser.common.request.Messages;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.keeper.store.Stores;

/** One run of the login helper for one site: its lock, its deadline and its one line. */
record Login(Config config, SiteName name, Audit audit) {
  private static final Duration LIMIT = Duration.ofMinutes(4);
  private static final Duration HAND_OFF_LIMIT = Duration.ofMinutes(15);
  private static final Clock CLOCK = Clock.systemUTC();

  /**
   * How to sign in.
   *
   * @param human a person finishes in the hand-off page
   * @param display where a person sees the browser's own window
   */
  record Mode(Optional<Duration> codeWait, boolean human, Optional<Messages.Display> display) {
    static Mode unattended(Optional<Duration> codeWait) {
      return new Mode(codeWait, false, Optional.empty());
    }

    boolean attended() {
      return human || display.isPresent();
    }
  }

  private interface Task<T> {
    T run(Site site) throws IOException, InterruptedException;
  }

  int signIn(Mode mode) {
    Duration limit =
        LIMIT
            .plus(mode.codeWait().orElse(Duration.ZERO))
            .plus(mode.attended() ? HAND_OFF_LIMIT : Duration.ZERO);
    return report(
        "login",
        limit,
        () -> {
          config.site(name);
          // Started before the lock is taken, so that its JVM and ours warm up side by side.
          try (Child child = Child.signIn(config.layout(), mode.attended())) {
            Outcome outcome = locked("login", site -> converse(child, mode));
            child.awaitEnd();
            return outcome;
          }
        });
  }

  /** Serves root in the child's place, so that {@code verify} can try the table. */
  int standIn() throws IOException, InterruptedException {
    return locked(
        "login",
        site -> {
          new SignInService(config, name, Mode.unattended(Optional.empty()), CLOCK)
              .conversation(audit, Optional.empty())
              .serve(System.in, System.out);
          return 0;
        });
  }

  int checkSecrets() {
    return report(
        "check-secrets",
        LIMIT,
        () ->
            locked(
                "check-secrets",
                site -> {
                  if (site.secrets().isEmpty()) {
                    return Outcome.needsHuman(name, "this site is signed in only by hand");
                  }
                  Stores.ofSite(config, name, CLOCK).check(site.secrets().get());
                  return Outcome.ok("secrets are readable; nothing was typed");
                }));
  }

  int logout() {
    return report(
        "logout",
        LIMIT,
        () ->
            locked(
                "logout",
                site ->
                    Outcome.ok(
                        new LoginFiles(config.layout().logins(site.profile())).forget(name)
                            ? "session forgotten"
                            : "there was no session")));
  }

  private Outcome converse(Child child, Mode mode) throws IOException, InterruptedException {
    SignInService service = new SignInService(config, name, mode, CLOCK);
    try (CodeBox codes =
        mode.codeWait().isPresent()
            ? new CodeBox(config.layout(), name, mode.codeWait().get())
            : null) {
      child.serve(service.conversation(audit, Optional.ofNullable(codes)));
    }
    return service
        .outcome()
        .orElse(Outcome.failed("the sign-in ended with no result; run: secure-browser status"));
  }

  private <T> T locked(String event, Task<T> task) throws IOException, InterruptedException {
    Site site = config.site(name);
    Path directory = SafeFiles.privateDirectory(config.layout().agentHome().resolve("run"));
    try (FileChannel lock = SafeFiles.openPrivate(directory.resolve("login-" + name + ".lock"))) {
      lock.lock();
      audit.with("site", name.value()).record(event, "origin", site.origin().toString());
      return task.run(site);
    }
  }

  private int report(String event, Duration limit, Callable<Outcome> work) {
    Outcome outcome;
    try {
      outcome = Threads.submit("login", work).get(limit.toSeconds(), SECONDS);
    } catch (TimeoutException | InterruptedException e) {
      outcome =
          Outcome.failed(
              "no result after " + limit.toSeconds() + " s; check that the site answers");
    } catch (ExecutionException e) {
      outcome = outcomeOf(Objects.requireNonNullElse(e.getCause(), e));
    }
    audit
        .with("site", name.value())
        .tryRecord(event + " result", "result", outcome.word() + ": " + outcome.detail());
    return outcome.print(name);
  }

  private Outcome outcomeOf(Throwable problem) {
    if (problem instanceof Failure) {
      return Outcome.failed(Failure.describe(problem));
    }
    new Evidence(config.layout(), name).log(Failure.trace(problem));
    return Outcome.failed(Failure.describe(problem) + " in the login helper");
  }
}
