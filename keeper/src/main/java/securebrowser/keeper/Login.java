package securebrowser.keeper;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;
import securebrowser.common.Threads;

/** One run of the login helper for one site: its lock, its deadline and its one line. */
record Login(Install install, SiteName name, Audit audit) {
  static final int LIMIT_SECONDS = 4 * 60;
  private static final int HAND_OFF_SECONDS = 15 * 60;
  private static final String CAUSES_OF_A_WAIT = "another login, the site or our browser is stuck";

  static int codeWait(Arguments arguments) {
    return arguments.number("--code-wait", 900).orElse(0);
  }

  /** A renewal is of a saved login, so it cannot undo a logout. */
  int signIn(Messages.Mode mode, boolean renewal) throws IOException {
    // Started first, so that its JVM and ours warm up side by side.
    try (Child child = Child.signIn(install)) {
      int limit = LIMIT_SECONDS + mode.codeWait() + (mode.attended() ? HAND_OFF_SECONDS : 0);
      return report(
          "login", limit, site -> talk(child, new SignInService(install, site, mode), renewal));
    }
  }

  int checkSecrets() {
    return report("check-secrets", LIMIT_SECONDS, this::check);
  }

  int logout() {
    return report("logout", LIMIT_SECONDS, this::forget);
  }

  // Its own profile first, so that damage to another cannot keep the login alive.
  private Outcome forget(Settings.Site site) {
    boolean had = LoginFiles.of(install, site.profile()).forget(name);
    try {
      had |= LoginFiles.forgetEverywhere(install, name);
    } catch (Failure e) {
      return Outcome.failed("it is logged out of its own profile, but " + Failure.describe(e));
    }
    return Outcome.ok(had ? "session forgotten" : "there was no session");
  }

  private Outcome talk(Child child, SignInService service, boolean renewal)
      throws IOException, InterruptedException {
    if (renewal && service.last().isEmpty()) {
      return Outcome.failed("it has been logged out");
    }
    Conversation conversation = service.conversation(audit.with("site", name.value()));
    try {
      child.serve(conversation);
    } catch (IOException childGone) {
      // What it had achieved by then stands.
    }
    return service.outcome();
  }

  private Outcome check(Settings.Site site) throws IOException, InterruptedException {
    requireSoundFile();
    if (site.secret("password").isEmpty()) {
      return Outcome.needsHuman(name, "this site is signed in only by hand");
    }
    new Stores(install, site).check(site);
    return Outcome.ok("secrets are readable; nothing was typed");
  }

  /** Runs the task within its time limit, records the outcome and prints its line. */
  private int report(String event, int limit, Conversation.Handler<Settings.Site, Outcome> task) {
    Outcome outcome;
    List<String> trace = List.of();
    try {
      outcome = Threads.submit("login", () -> locked(event, limit, task)).get(limit, SECONDS);
    } catch (TimeoutException | InterruptedException e) {
      outcome = Outcome.failed("no result after " + limit + " s; " + CAUSES_OF_A_WAIT);
    } catch (ExecutionException e) {
      Throwable problem = Objects.requireNonNullElse(e.getCause(), e);
      trace = problem instanceof Failure ? trace : Failure.trace(problem);
      String where = trace.isEmpty() ? "" : " in the login helper";
      outcome = Outcome.failed(Failure.describe(problem) + where);
    }
    String result = outcome.word() + ": " + outcome.detail();
    audit.with("site", name.value()).with("result", result).recordIfPossible(event + " result");
    try {
      new EvidenceFiles(install, name).log(trace);
      if (event.equals("login")) {
        new EvidenceFiles(install, name).note(outcome);
      }
    } catch (IOException e) {
      System.err.println("cannot note the result; check the free disk space");
    }
    return outcome.print(name);
  }

  private Outcome locked(String event, int limit, Conversation.Handler<Settings.Site, Outcome> task)
      throws IOException, InterruptedException {
    Path file = install.directory("run").resolve("login-" + name + ".lock");
    Settings.Site site;
    try {
      site = new Settings(install).site(name);
    } catch (Failure e) {
      requireSoundFile();
      throw e;
    }
    Watchdog.start(install, limit);
    try (FileChannel lock = SafeFiles.openPrivate(file)) {
      lock.lock();
      audit.with("site", name.value()).with("origin", site.origin().toString()).record(event);
      return task.answer(new Settings(install).site(name)); // It may have changed by now.
    }
  }

  /** The gate user checks the whole file, and names the line of a mistake. */
  private void requireSoundFile() throws IOException, InterruptedException {
    String mistake = Child.askGate(install, new byte[0], "check-site", name.value());
    if (!mistake.isEmpty()) {
      throw new Failure(mistake);
    }
  }
}
