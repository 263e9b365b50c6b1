package securebrowser.keeper;

import static securebrowser.common.SignIn.Flag.LENT;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.common.StateItem;
import securebrowser.common.Text;

/** What the keeper does for a sign-in. Everything here concerns the one site that it was given. */
final class SignInService {
  private final Install install;
  private final Settings.Site site;
  private final Messages.Mode mode;
  private final Stores stores;
  private final LoginFiles files;
  private final List<Settings.Site> sites;
  // When the site file was last changed. A login is saved only under the file that it began with.
  private final long edition;
  // Fails if the login has been logged out since this sign-in began.
  private final Consumer<SavedLogins> stillWanted;
  // Whether the saved login may be tried, but no new one made.
  private final boolean onlyProbe;
  // What the child was given, which is all that it may confirm.
  private Set<String> givenIds = Set.of();
  private BrowserState given = BrowserState.EMPTY;
  private Optional<String> account = Optional.empty();
  // A login that serves one browser at a time, while the child probes with it.
  private Optional<SignIn> borrowed = Optional.empty();
  // From then on a screenshot may show a secret, and so is for root alone.
  private boolean secretGiven;
  private Outcome outcome = Outcome.failed("the login helper was ended; log in again");

  SignInService(Install install, Settings.Site site, Messages.Mode mode) {
    this(install, site, mode, saved -> {}, /* onlyProbe= */ false);
  }

  SignInService(
      Install install,
      Settings.Site site,
      Messages.Mode mode,
      Consumer<SavedLogins> stillWanted,
      boolean onlyProbe) {
    this.stillWanted = stillWanted;
    this.onlyProbe = onlyProbe;
    this.install = install;
    this.site = site;
    this.mode = mode;
    this.edition = install.fileOf(site.name()).toFile().lastModified();
    this.stores = new Stores(install, site);
    this.files = LoginFiles.of(install, site.profile());
    this.sites = new Settings(install).sitesOf(site.profile());
  }

  /** The requests that this sign-in may make. Some exist only with a person present. */
  Conversation conversation(Audit audit) throws IOException {
    Passkeys passkeys = Passkeys.of(install, site.name());
    Conversation talk = new Conversation(Request.Turn.NEW_SIGN_IN, audit);
    Messages.Briefing briefing = briefing(Files.exists(passkeys.file())); // Its failure is ours.
    talk.on(Request.BEGIN, none -> briefing);
    talk.on(Request.SIGN_IN_PROXY, none -> Stores.proxyPassword(install, site.profile()).reveal());
    talk.on(Request.USERNAME, none -> username().orElseThrow(SignInService::unset));
    talk.on(Request.PASSWORD, none -> password().reveal());
    talk.on(Request.CODE, none -> code());
    talk.on(Request.STEP_SECRET, n -> stores.toType(give("/steps/" + n + "/secret")).reveal());
    talk.on(Request.PASSKEYS, none -> lend(passkeys));
    talk.onDo(Request.CONFIRM, this::confirm);
    talk.onDo(Request.SAVE, this::save);
    talk.onDo(Request.STOP, this::stop);
    if (mode.attended()) {
      talk.onDo(Request.ENROL, key -> passkeys.add(account.filter(any -> !key.has("byHand")), key));
    }
    if (mode.human()) {
      TypedLines terminal = new TypedLines();
      talk.on(Request.HAND_OFF_LINE, none -> terminal.next());
    }
    if (mode.errand() == Messages.Errand.TEACH) {
      talk.on(Request.NEW_CODE, none -> code());
      talk.onDo(Request.LESSON, this::passOn);
    }
    return talk;
  }

  /** Keeps the saved login as it is, for a gate that has repeated its proof. */
  Outcome keep() {
    account = last().flatMap(SignIn::account);
    reuse(old -> old.checked(Instant.now(), old.proof()));
    return outcome;
  }

  /** A failure until the child has confirmed, saved or given up. */
  Outcome outcome() {
    return outcome;
  }

  private Optional<SignIn> last() {
    return files.load().signIn(site.name());
  }

  private Messages.Briefing briefing(boolean hasPasskey) {
    // A probe spends a token as any browser does. An import makes no probe.
    Optional<SignIn> toProbe = last().filter(any -> mode.export().isEmpty());
    borrowed = toProbe.filter(it -> it.servesOne() && files.flag(it.id(), LENT, true));
    SavedLogins saved = files.load();
    Optional<SignIn> last = saved.signIn(site.name());
    account = last.flatMap(SignIn::account);
    boolean lentOut = borrowed.isEmpty() && last.filter(SignIn::servesOne).isPresent();
    given = saved.stateOf(site.name()).filter(item -> !lentOut && isOwn(item, saved));
    givenIds = saved.ids();
    secretGiven = last.filter(signIn -> !signIn.helperState().isEmpty()).isPresent();
    Map<SiteName, String> names = new HashMap<>();
    saved.signIns().forEach((name, its) -> its.account().ifPresent(text -> names.put(name, text)));
    Optional<String> wait = Backoff.of(install, site.name()).refusal(Backoff.Kind.PASSWORD);
    return new Messages.Briefing(
        site.name(), site.text(), given, last, names, mode, wait, hasPasskey);
  }

  private Optional<String> username() {
    account = site.secret("username").map(ref -> stores.read(ref, false).reveal());
    return account;
  }

  private Secret password() throws IOException {
    Secret password = stores.toType(give("/secrets/password"));
    new Fingerprints(install).keep(site.name(), password);
    return password;
  }

  /** A code that the caller passes in does not come from here, but it is counted here. */
  private String code() throws IOException, InterruptedException {
    stores.count();
    return mode.codeWait() > 0 ? "" : stores.code(give("/secrets/totp")).reveal();
  }

  private Messages.Passkey[] lend(Passkeys passkeys) throws IOException {
    List<Messages.Passkey> lent = passkeys.lend(username());
    account = account.or(() -> lent.stream().findFirst().flatMap(Messages.Passkey::account));
    secretGiven = true;
    return lent.toArray(Messages.Passkey[]::new);
  }

  /** The reference at a place in the site's own file. */
  private SecretRef give(String pointer) {
    if (onlyProbe) {
      throw new Failure("auto_login is off; sign in with: secure-browser login " + site.name());
    }
    String text = Settings.at(site.json(), pointer).orElseThrow(SignInService::unset);
    secretGiven = true;
    return new SecretRef(text);
  }

  private static Failure unset() {
    return new Failure("the site file names no such secret");
  }

  /** Having once saved an item's name does not earn a value that may be another account's. */
  private boolean isOwn(StateItem item, SavedLogins saved) {
    Optional<SignIn> writer = saved.ownerOf(item.key());
    Predicate<Settings.Site> alike = other -> site.owns(item) && isSameAccount(other, saved);
    return writer.equals(saved.signIn(site.name()))
        || sites.stream().filter(alike).anyMatch(its -> saved.signIn(its.name()).equals(writer));
  }

  // A login of 0.1.0, or one made by hand, has no name. A step's value can name a tenant.
  private boolean isSameAccount(Settings.Site other, SavedLogins saved) {
    JsonNode secrets = site.json().path("secrets");
    Optional<String> theirs = saved.signIn(other.name()).flatMap(SignIn::account);
    Optional<Boolean> byName = theirs.flatMap(name -> account.map(name::equalsIgnoreCase));
    boolean same = byName.orElse(secrets.isObject() && secrets.equals(other.json().at("/secrets")));
    return same && site.json().findValues("value").equals(other.json().findValues("value"));
  }

  /** A browser is one account on an origin, so the others there are signed out. */
  private void succeed(String how, boolean byHand) {
    for (Settings.Site other : sites) {
      boolean rival = other.origin().equals(site.origin()) && !other.name().equals(site.name());
      if (rival && (byHand || !isSameAccount(other, files.load()))) {
        files.forget(other.name());
      }
    }
    outcome = Outcome.ok(how);
  }

  /** Keeps the saved login, with any value that the probe has rotated. */
  private void confirm(Messages.ProvedLogin login) {
    if (given.isEmpty()) {
      throw new Failure("there is no saved session to confirm; sign in");
    }
    files.rotate(givenIds, login.state().filter(item -> given.keys().contains(item.key())));
    borrowed.ifPresent(it -> files.flag(it.id(), LENT, false));
    last().ifPresent(it -> login.flags().forEach(flag -> files.flag(it.id(), flag, true)));
    UnaryOperator<SignIn> close = old -> login.scriptReadable() ? old.readableByScript() : old;
    reuse(old -> close.apply(old).checked(Instant.now(), login.proof()));
  }

  private void reuse(UnaryOperator<SignIn> edit) {
    files.onlyIf(stillWanted).edit(site.name(), edit);
    succeed("existing session reused", false);
  }

  private void save(Messages.ProvedLogin login) {
    if (install.fileOf(site.name()).toFile().lastModified() != edition) {
      throw new Failure("the site file changed during the sign-in; log in again");
    }
    account = stores.recordSuccess(account).filter(name -> !login.byHand());
    files.onlyIf(stillWanted).save(site, sites, account, login, Instant.now());
    stores.passwordProved(mode.attended());
    succeed("signed in, session saved", login.byHand());
  }

  private void passOn(JsonNode lesson) {
    KeeperMain.print(lesson); // Unread, to the command that root runs.
    outcome = Outcome.ok("a person showed how to sign in; no session was saved");
  }

  private void stop(Messages.Stopped stopped) throws IOException, InterruptedException {
    EvidenceFiles evidence = new EvidenceFiles(install, site.name());
    evidence.log(stopped.trace());
    borrowed.filter(any -> !stopped.probed()).ifPresent(it -> files.flag(it.id(), LENT, false));
    if (stopped.httpLoginRefused()) {
      files.forget(site.name()); // Or each browser would send the old password with every page.
    }
    if (stopped.passwordProved()) {
      stores.passwordProved(false);
    }
    String detail = Text.oneLine(stopped.detail(), 700);
    if (stopped.picture().isPresent()) {
      detail += evidence.picture(stopped.picture().get(), secretGiven || stopped.secretTyped());
    }
    outcome =
        stopped.needsHuman() ? Outcome.needsHuman(site.name(), detail) : Outcome.failed(detail);
  }
}
