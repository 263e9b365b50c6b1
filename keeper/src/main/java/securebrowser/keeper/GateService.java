package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Clock;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.os.Subprocess;
import securebrowser.common.request.Messages;
import securebrowser.common.request.Request;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.SignIn;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.keeper.store.Fingerprints;
import securebrowser.keeper.store.Stores;

/** What the keeper does for a gate. Everything here concerns the one profile that it was given. */
final class GateService {
  // A gate cannot write an event of the keeper's own, such as a login's result.
  private static final Pattern EVENT =
      Pattern.compile("(?!log(in|out)$)[a-z_]{1,32}|taken over|handed back");

  private final Config config;
  private final ProfileName profile;
  private final Audit audit;
  private final LoginFiles files;
  private final Clock clock = Clock.systemUTC();
  private Optional<Process> login = Optional.empty();

  GateService(Config config, ProfileName profile, Audit audit) {
    this.config = config;
    this.profile = profile;
    this.audit = audit.with("profile", profile.value());
    this.files = new LoginFiles(config.layout().logins(profile));
  }

  /** Serves the gate at the other end of standard input and output, until it has gone. */
  int serve() throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::cancelLogin));
    conversation().serve(System.in, System.out);
    return 0;
  }

  Conversation conversation() {
    return new Conversation(Request.Turn.NEW_GATE, audit)
        .onDo(Request.HELLO, this::agreeOn)
        .on(Request.STAMP, none -> files.stamp())
        .on(Request.LOAD, none -> load())
        .onDo(Request.ROTATE, this::rotate)
        .onDo(Request.CLOSE_SCRIPT, site -> files.edit(own(site), SignIn::readableByScript))
        .on(
            Request.IS_PASSWORD,
            value ->
                new Fingerprints(config.layout())
                    .matches(config, profile, new Secret(value), clock))
        .on(Request.GATE_PROXY, none -> Stores.proxyPassword(config, profile, clock).reveal())
        .on(
            Request.SITES,
            none -> new Messages.Sites(SiteList.of(config, Optional.of(profile), clock)))
        .onDo(Request.RECORD, this::record)
        .onDo(Request.LOGIN, site -> startLogin(own(site)))
        .on(Request.LOGIN_RESULT, none -> loginResult())
        .onDo(Request.LOGIN_CANCEL, none -> cancelLogin());
  }

  // The gate chose its rules at its start, and this keeper starts only with the first call.
  private void agreeOn(ProfileName gates) {
    if (!gates.equals(profile)) {
      throw new Failure("default_profile has changed since this session started; start it again");
    }
  }

  private SavedLogins load() {
    SavedLogins logins = profile.isAnonymous() ? SavedLogins.NOTHING : files.load();
    Set<SiteName> gone = new HashSet<>(logins.signIns().keySet());
    config.sites().of(profile).forEach(site -> gone.remove(site.name()));
    // Without its site file, a login would have no rule for script and no registered origin.
    for (SiteName name : gone) {
      logins = logins.without(name);
    }
    return logins.withEach(SignIn::withoutHelperState);
  }

  private void rotate(Messages.Rotation rotation) {
    if (!profile.isAnonymous()) {
      // A time in the future would win over every later value.
      files.rotate(
          rotation.signIns(),
          rotation.changed(),
          Collections.min(List.of(rotation.seenAt(), clock.instant())));
    }
  }

  private void record(Messages.GateEvent event) {
    if (!EVENT.matcher(event.event()).matches()) {
      throw new Failure("a gate cannot record that event");
    }
    audit
        .with("tool", event.tool())
        .with("origin", event.origin())
        .with("reason", event.reason())
        .record(event.event());
  }

  private SiteName own(SiteName name) {
    if (!config.site(name).profile().equals(profile)) {
      throw new Failure(
          name
              + " is not a site of the profile "
              + profile
              + "; secure_sites lists those that are");
    }
    return name;
  }

  /** A login has a keeper of its own, as it has when a caller asks for it. */
  private synchronized void startLogin(SiteName site) throws IOException {
    cancelLogin();
    login =
        Optional.of(
            Subprocess.builder(
                    List.of(config.layout().launcher("login").toString(), site.value()),
                    Map.of("SUDO_USER", Audit.caller()))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start());
  }

  private synchronized Messages.Typed loginResult() throws IOException {
    Process helper = login.orElseThrow(() -> new Failure("no login was asked for"));
    return helper.isAlive()
        ? new Messages.Typed(Optional.empty(), false)
        : new Messages.Typed(Optional.ofNullable(helper.inputReader(UTF_8).readLine()), true);
  }

  private synchronized void cancelLogin() {
    login.ifPresent(helper -> helper.toHandle().destroy());
  }
}
