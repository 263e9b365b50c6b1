package securebrowser.keeper;

import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.config.Site;
import securebrowser.common.json.UserText;
import securebrowser.common.request.Messages;
import securebrowser.common.request.Request;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.SignIn;
import securebrowser.common.state.StateItem;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.keeper.store.Fingerprints;
import securebrowser.keeper.store.Stores;

/** What the keeper does for a sign-in. Everything here concerns the one site that it was given. */
final class SignInService {
  private final Layout layout;
  private final Config config;
  private final byte[] siteFile;
  private final Site site;
  private final Login.Mode mode;
  private final Stores stores;
  private final LoginFiles files;
  private final Clock clock;
  private SavedLogins before = SavedLogins.NOTHING;
  private boolean pageMayShowASecret;
  private Optional<Outcome> outcome = Optional.empty();

  SignInService(Config config, SiteName name, Login.Mode mode, Clock clock) {
    this.layout = config.layout();
    this.config = config;
    this.siteFile = config.siteFile(name);
    this.site = Site.parse(name, config.fileOf(name).toString(), siteFile);
    this.mode = mode;
    this.stores = Stores.ofSite(config, name, clock);
    this.files = new LoginFiles(layout.logins(site.profile()));
    this.clock = clock;
  }

  /** {@code codes} is where an emailed code arrives, if the caller offered one. */
  Conversation conversation(Audit audit, Optional<CodeBox> codes) {
    TerminalLines terminal = new TerminalLines();
    Conversation conversation =
        new Conversation(Request.Turn.NEW_SIGN_IN, audit)
            .on(Request.BEGIN, none -> briefing())
            .on(
                Request.SIGN_IN_PROXY,
                none -> Stores.proxyPassword(config, site.profile(), clock).reveal())
            .on(Request.USERNAME, none -> username().reveal())
            .on(Request.PASSWORD, none -> password().reveal())
            .on(Request.CODE, none -> code(codes))
            .onDo(
                Request.CLOSE_OWN_SCRIPT, none -> files.edit(site.name(), SignIn::readableByScript))
            .onDo(Request.CONFIRM, this::confirm)
            .onDo(Request.SAVE, this::save)
            .onDo(Request.STOP, this::stop);
    return mode.human()
        ? conversation.on(Request.HAND_OFF_LINE, none -> terminal.next())
        : conversation;
  }

  /** Empty until the child has confirmed, saved or given up. */
  Optional<Outcome> outcome() {
    return outcome;
  }

  private Messages.Briefing briefing() {
    before = files.load();
    BrowserState helperState =
        before
            .signIn(site.name())
            .map(SignIn::helperState)
            .orElse(BrowserState.EMPTY)
            .filter(StateItem::isHttpOnly);
    pageMayShowASecret = !helperState.isEmpty();
    return new Messages.Briefing(
        site.name(),
        UserText.decode(siteFile),
        before.loginOf(site),
        helperState,
        mode.human(),
        mode.display(),
        stores.passwordWait());
  }

  private Secret username() {
    return stores.read(
        secrets()
            .username()
            .orElseThrow(() -> new Failure("the site asks for a user name; set secrets.username")));
  }

  private Secret password() throws IOException {
    Secret password = stores.passwordToType(secrets().password());
    new Fingerprints(layout).keep(site.name(), password);
    pageMayShowASecret = true;
    return password;
  }

  private Messages.Code code(Optional<CodeBox> codes) throws IOException, InterruptedException {
    Optional<SecretRef> seed = site.secrets().flatMap(Site.Secrets::totp);
    Optional<Secret> code =
        codes.isPresent()
            ? codes.get().await()
            : seed.isPresent() ? Optional.of(stores.code(seed.get())) : Optional.empty();
    pageMayShowASecret |= code.isPresent();
    return new Messages.Code(code.map(Secret::reveal), code.isEmpty() && codes.isPresent());
  }

  private void confirm(BrowserState changed) {
    Set<StateItem.Key> given = before.loginOf(site).keys();
    if (given.isEmpty()) {
      throw new Failure("there is no saved session to confirm; sign in");
    }
    files.rotate(before.ids(), changed.filter(item -> given.contains(item.key())), clock.instant());
    files.edit(site.name(), signIn -> signIn.checked(clock.instant()));
    outcome = Optional.of(Outcome.ok("existing session reused"));
  }

  private void save(Messages.ProvedLogin login) {
    files.save(site, config.sites().of(site.profile()), login, clock.instant());
    stores.passwordProved();
    outcome = Optional.of(Outcome.ok("signed in, session saved"));
  }

  private void stop(Messages.Stopped stopped) throws InterruptedException {
    Evidence evidence = new Evidence(layout, site.name());
    evidence.log(stopped.trace());
    String detail =
        Text.oneLine(stopped.detail(), 700)
            + (stopped.picture().isEmpty()
                ? ""
                : evidence.picture(stopped.picture().get(), pageMayShowASecret));
    outcome =
        Optional.of(
            stopped.needsHuman()
                ? Outcome.needsHuman(site.name(), detail)
                : Outcome.failed(detail));
  }

  private Site.Secrets secrets() {
    return site.secrets().orElseThrow(() -> new Failure("this site is signed in only by hand"));
  }
}
