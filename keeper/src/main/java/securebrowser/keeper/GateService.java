package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.Secret;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.Subprocess;

/** What the keeper does for a gate. Everything here concerns the one profile that it was given. */
final class GateService {
  // A gate cannot write an event or a fact of the keeper's own, such as a login's result.
  private static final String FACT = "(?!(time|event|caller|session|profile|result)$)[a-z]{1,16}";
  private static final String EVENT = "(?!log(in|out)$)[a-z_]{1,32}|taken over|handed back";

  private final Install install;
  private final Settings settings;
  private final ProfileName profile;
  private final ProfileName lender;
  private final Audit audit;
  private final LoginFiles files;
  private volatile Optional<Process> login = Optional.empty();

  GateService(Install install, ProfileName profile, Audit audit) {
    this.install = install;
    this.settings = new Settings(install);
    this.profile = profile;
    this.audit = audit.with("profile", profile.value());
    this.lender = settings.lenderTo(profile);
    this.files = LoginFiles.of(install, lender);
  }

  /** The requests that this gate may make. */
  Conversation conversation() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::cancelLogin));
    Conversation talk = new Conversation(Request.Turn.NEW_GATE, audit);
    talk.onDo(Request.HELLO, this::agreeOn);
    talk.on(Request.STAMP, none -> files.stamp());
    talk.on(Request.LOAD, none -> load());
    talk.onDo(Request.ROTATE, seen -> files.rotate(seen.signIns(), seen.changed()));
    talk.on(Request.FLAG, it -> files.flag(it.signIn(), it.flag(), it.on()));
    talk.onDo(Request.CLOSE_SCRIPT, site -> files.edit(own(site), SignIn::readableByScript));
    talk.on(Request.IS_PASSWORD, it -> new Fingerprints(install).match(lender, new Secret(it)));
    talk.on(Request.GATE_PROXY, none -> Stores.proxyPassword(install, profile).reveal());
    talk.on(Request.FILL, it -> Stores.toFill(install, settings.site(own(it.site())), it.name()));
    talk.onDo(Request.RECORD, this::record);
    talk.onDo(Request.LOGIN, site -> startLogin(own(site).value()));
    talk.onDo(Request.RENEW, site -> startLogin(own(site).value(), "--renew"));
    talk.on(Request.LOGIN_RESULT, none -> loginResult());
    talk.onDo(Request.LOGIN_CANCEL, none -> cancelLogin());
    return talk;
  }

  // The gate chose its rules at its start, and this keeper starts only with the first call.
  private void agreeOn(ProfileName gates) {
    if (!gates.equals(profile)) {
      throw new Failure("default_profile has changed since this session started; start it again");
    }
  }

  /** The profile's logins, without the identity providers' sessions. */
  private SavedLogins load() {
    List<SiteName> sites = settings.sitesOf(lender).stream().map(Settings.Site::name).toList();
    return files.load().only(sites).withEach(SignIn::withoutHelperState);
  }

  private void record(Messages.GateEvent event) {
    boolean own = event.facts().keySet().stream().allMatch(key -> key.matches(FACT));
    if (!own || !event.event().matches(EVENT)) {
      throw new Failure("a gate cannot record that event");
    }
    audit.with(event.facts()).record(event.event());
  }

  /** Refuses a site of another profile. */
  private SiteName own(SiteName site) {
    if (!settings.site(site).profile().equals(lender)) {
      throw new Failure(site + " is not a site of the profile " + profile);
    }
    return site;
  }

  /** A login has a keeper of its own, as it has when a caller asks for it. */
  private void startLogin(String... arguments) throws IOException {
    cancelLogin();
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, install.root() + "/bin/login");
    ProcessBuilder builder = Subprocess.builder(command, Map.of("SUDO_USER", install.caller()));
    login = Optional.of(builder.redirectError(ProcessBuilder.Redirect.DISCARD).start());
  }

  private Messages.Typed loginResult() throws IOException {
    Process helper = login.orElseThrow(() -> new Failure("no login was asked for"));
    boolean ended = !helper.isAlive() || helper.getInputStream().available() > 0;
    String line = ended ? helper.inputReader(UTF_8).readLine() : null;
    return new Messages.Typed(Optional.ofNullable(line), ended);
  }

  private void cancelLogin() {
    login.ifPresent(helper -> helper.toHandle().destroy());
  }
}
