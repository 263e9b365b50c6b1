package securebrowser.keeper;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.SignIn;
import securebrowser.common.Text;

/** What the keeper does for a sign-in. Everything here concerns the one site that it was given. */
final class SignInService {
  static final String BY_HAND = "this site is signed in only by hand";

  private final Install install;
  private final Settings.Site site;
  private final Messages.Mode mode;
  private final Stores stores;
  private final LoginFiles files;
  private Set<String> givenIds = Set.of();
  private BrowserState given = BrowserState.EMPTY;
  private boolean secretGiven;
  private boolean passwordGiven;
  private Outcome outcome = Outcome.failed("the sign-in ended early; run: secure-browser status");

  SignInService(Install install, Settings.Site site, Messages.Mode mode) {
    this.install = install;
    this.site = site;
    this.mode = mode;
    this.stores = new Stores(install, site.name());
    this.files = LoginFiles.of(install, site.profile());
  }

  Conversation conversation(Audit audit) {
    Conversation talk = new Conversation(Request.Turn.NEW_SIGN_IN, audit);
    talk.on(Request.BEGIN, none -> briefing());
    talk.on(Request.SIGN_IN_PROXY, none -> Stores.proxyPassword(install, site.profile()).reveal());
    talk.on(Request.USERNAME, none -> username().reveal());
    talk.on(Request.PASSWORD, none -> password().reveal());
    talk.on(Request.CODE, none -> code());
    talk.onDo(Request.CLOSE_OWN_SCRIPT, none -> files.edit(site.name(), SignIn::readableByScript));
    talk.onDo(Request.CONFIRM, this::confirm);
    talk.onDo(Request.SAVE, this::save);
    talk.onDo(Request.STOP, this::stop);
    if (mode.human()) {
      Terminal terminal = new Terminal();
      talk.on(Request.HAND_OFF_LINE, none -> terminal.next());
    }
    return talk;
  }

  Outcome outcome() {
    return outcome;
  }

  private Messages.Briefing briefing() {
    SavedLogins saved = files.load();
    Optional<SignIn> last = saved.signIn(site.name());
    BrowserState helperState = last.map(SignIn::helperState).orElse(BrowserState.EMPTY);
    // Having once saved an item's name does not earn the value that another site has put there.
    given =
        saved
            .stateOf(site.name())
            .filter(item -> site.owns(item) || saved.ownerOf(item.key()).equals(last));
    givenIds = saved.ids();
    secretGiven = !helperState.isEmpty();
    return new Messages.Briefing(
        site.name(), site.text(), given, helperState, mode, stores.passwordWait());
  }

  private Secret username() {
    String missing = "the site asks for a user name; set secrets.username";
    return stores.read(site.secret("username").orElseThrow(() -> new Failure(missing)));
  }

  private Secret password() throws IOException {
    SecretRef ref = site.secret("password").orElseThrow(() -> new Failure(BY_HAND));
    Secret password = stores.passwordToType(ref);
    new Fingerprints(install).keep(site.name(), password);
    secretGiven = true;
    passwordGiven = true;
    return password;
  }

  private String code() throws InterruptedException {
    SecretRef seed = site.secret("totp").orElseThrow(() -> new Failure("set secrets.totp"));
    secretGiven = true;
    return stores.code(seed).reveal();
  }

  private void confirm(BrowserState changed) {
    if (given.isEmpty()) {
      throw new Failure("there is no saved session to confirm; sign in");
    }
    files.rotate(
        givenIds, changed.filter(item -> given.keys().contains(item.key())), Instant.now());
    files.edit(site.name(), signIn -> signIn.checked(Instant.now()));
    outcome = Outcome.ok("existing session reused");
  }

  private void save(Messages.ProvedLogin login) {
    files.save(site, new Settings(install).sitesOf(site.profile()), login, Instant.now());
    // During a back-off no password is given, so a child cannot end the wait by a claim.
    if (passwordGiven || mode.attended()) {
      stores.passwordProved();
    }
    outcome = Outcome.ok("signed in, session saved");
  }

  private void stop(Messages.Stopped stopped) throws InterruptedException {
    Evidence evidence = new Evidence(install, site.name());
    evidence.log(stopped.trace());
    String detail = Text.oneLine(stopped.detail(), 700);
    if (stopped.picture().isPresent()) {
      detail += evidence.picture(stopped.picture().get(), secretGiven || stopped.secretTyped());
    }
    outcome =
        stopped.needsHuman() ? Outcome.needsHuman(site.name(), detail) : Outcome.failed(detail);
  }
}
