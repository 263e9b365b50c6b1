package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.Failure;
import securebrowser.common.Grants;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.Secret;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.Subprocess;
import securebrowser.common.Threads;

/** What the keeper does for a gate. Everything here concerns the one profile that it was given. */
final class GateService {
  /** The exit status after which bin/gate.sh lets a session start the next gate. */
  static final int GAVE_UP = 3;

  private static final int SILENT_SECONDS = 20;
  // A gate cannot write an event or a fact of the keeper's own, such as a login's result.
  private static final String FACT = "(?!(time|event|caller|session|profile|result)$)[a-z]{1,16}";
  private static final String EVENT = "(?!log(in|out)$)[a-z_]{1,32}|taken over|handed back";

  private final Install install;
  private final Settings settings;
  private final ProfileName profile;
  private final Audit audit;
  private final Map<Long, CompletableFuture<Boolean>> cancellations = new ConcurrentHashMap<>();
  private final AtomicInteger silentSeconds = new AtomicInteger();

  GateService(Install install, ProfileName profile, Audit audit) {
    this.install = install;
    this.settings = new Settings(install);
    this.profile = profile;
    this.audit = audit.with("profile", profile.value());
  }

  /** Serves the gate on standard input and output, until it ends, misbehaves or falls silent. */
  int serve() throws InterruptedException {
    Threads.start("watchdog", this::endIfSilent);
    try {
      return conversation().serve(System.in, System.out);
    } catch (IOException gateGone) {
      return GAVE_UP;
    }
  }

  /** The requests that this gate may make. */
  Conversation conversation() {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> cancellations.values().forEach(it -> it.complete(true))));
    Conversation talk = new Conversation(Request.Turn.GATE, audit);
    talk.on(Request.STAMP, none -> stamp());
    talk.on(Request.LOAD, none -> load());
    talk.onDo(Request.ROTATE, seen -> files().rotate(seen.signIns(), seen.changed()));
    talk.on(Request.FLAG, it -> files().flag(it.signIn(), it.flag(), it.on()));
    talk.onDo(Request.CLOSE_SCRIPT, site -> files().edit(own(site), SignIn::readableByScript));
    talk.on(Request.IS_PASSWORD, it -> new Fingerprints(install).match(lender(), new Secret(it)));
    talk.on(Request.GATE_PROXY, none -> Stores.proxyPassword(install, granted()).reveal());
    talk.on(Request.FILL, it -> Stores.toFill(install, settings.site(own(it.site())), it.name()));
    talk.onDo(Request.RECORD, this::record);
    talk.on(Request.LOGIN, this::login);
    talk.onDo(Request.LOGIN_CANCEL, number -> cancellation(number).complete(true));
    return talk;
  }

  /** The profile, if the caller may use it. Root's settings can change while a gate runs. */
  private ProfileName granted() {
    Grants.require(install.root(), install.caller(), profile);
    return settings.choose(Optional.of(profile));
  }

  private ProfileName lender() {
    return settings.lenderTo(granted());
  }

  private LoginFiles files() {
    return LoginFiles.of(install, lender());
  }

  /** A sound gate asks for it every second. */
  private String stamp() {
    silentSeconds.set(0);
    return files().stamp();
  }

  // Counted one by one, so that a pause of the whole machine counts as one second.
  private void endIfSilent() {
    while (silentSeconds.incrementAndGet() <= SILENT_SECONDS) {
      LockSupport.parkNanos(SECONDS.toNanos(1));
    }
    System.exit(GAVE_UP);
  }

  /** The profile's logins, without the identity providers' sessions. */
  private SavedLogins load() {
    List<SiteName> sites = settings.sitesOf(lender()).stream().map(Settings.Site::name).toList();
    return files().load().only(sites).withEach(SignIn::withoutHelperState);
  }

  private void record(Messages.GateEvent event) {
    boolean own = event.facts().keySet().stream().allMatch(key -> key.matches(FACT));
    if (!own || !event.event().matches(EVENT)) {
      throw new Failure("a gate cannot record that event");
    }
    audit.with("session", "" + event.session()).with(event.facts()).record(event.event());
  }

  /** Refuses a site of another profile. */
  private SiteName own(SiteName site) {
    if (!settings.site(site).profile().equals(lender())) {
      throw new Failure(site + " is not a site of the profile " + profile);
    }
    return site;
  }

  /** Returns the helper's line. A login has a keeper of its own, as when a caller asks for it. */
  private String login(Messages.SiteLogin wanted) throws IOException {
    List<String> command = new ArrayList<>(List.of(install.root() + "/bin/login"));
    command.add(own(wanted.site()).value());
    if (wanted.renewal()) {
      command.add("--renew");
    }
    ProcessBuilder builder = Subprocess.builder(command, Map.of("SUDO_USER", install.caller()));
    Process helper = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try (BufferedReader said = helper.inputReader(UTF_8)) {
      CompletableFuture<Void> unused =
          cancellation(wanted.number()).thenRun(helper.toHandle()::destroy);
      return Objects.requireNonNullElse(said.readLine(), "");
    } finally {
      cancellations.remove(wanted.number());
    }
  }

  // The cancellation can overtake its login.
  private CompletableFuture<Boolean> cancellation(long number) {
    return cancellations.computeIfAbsent(number, any -> new CompletableFuture<>());
  }
}
