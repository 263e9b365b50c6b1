package securebrowser.gate.browser;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import securebrowser.common.BrowserState;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SiteName;
import securebrowser.gate.keeper.Keeper;

/** One profile's saved logins and audit trail, in memory. Several gates can share it. */
public final class FakeKeeper implements Keeper {
  public final List<Messages.GateEvent> trail = new CopyOnWriteArrayList<>();

  /** The requests that fail, as they do on a full disk. */
  public final Set<Request<?, ?>> failing = ConcurrentHashMap.newKeySet();

  /** Runs a renewal, and returns its line. */
  Function<SiteName, String> helper = site -> "FAILED no helper";

  /** Hears of each request to set or clear a flag, before it takes effect. */
  Consumer<Messages.Flagging> flagListener = flagging -> {};

  int renewals;
  private SavedLogins saved = SavedLogins.NOTHING;
  private int edition;

  public synchronized SavedLogins saved() {
    return saved;
  }

  /** Saves a new sign-in, as {@code login} does. */
  public synchronized void save(
      SiteName site, String account, BrowserState state, Set<SignIn.Flag> flags) {
    Instant now = Instant.EPOCH.plusSeconds(edition);
    SignIn signIn =
        new SignIn(
            "id" + edition,
            saved.signIn(site).map(SignIn::series),
            now,
            now,
            state.items().stream().anyMatch(item -> !item.isHttpOnly()),
            flags,
            state.keys(),
            BrowserState.EMPTY,
            Optional.of(account),
            Optional.empty());
    change(saved.without(site).with(site, signIn, state));
  }

  /** Notes that the saved login has been proved again. */
  synchronized void confirm(SiteName site) {
    edit(site, login -> login.checked(Instant.EPOCH.plusSeconds(edition), Optional.empty()));
  }

  synchronized void logout(SiteName site) {
    change(saved.without(site));
  }

  @Override
  public synchronized <Q, A> A ask(Request<Q, A> request, Q question) {
    if (failing.contains(request)) {
      throw new Failure("the disk is full");
    }
    return request.answer().cast(answer(request.name(), question));
  }

  @Override
  public long session() {
    return 1;
  }

  @Override
  public boolean isPassword(String text) {
    return false;
  }

  private Object answer(String request, Object question) {
    switch (request) {
      case "stamp" -> {
        return Integer.toString(edition);
      }
      case "load" -> {
        return saved;
      }
      case "flag" -> {
        return flag((Messages.Flagging) question);
      }
      case "login" -> {
        renewals++;
        return helper.apply(((Messages.SiteLogin) question).site());
      }
      case "rotate" -> rotate((Messages.Rotation) question);
      case "close-script" -> edit((SiteName) question, SignIn::readableByScript);
      case "record" -> trail.add((Messages.GateEvent) question);
      case "login-cancel" -> {}
      default -> throw new Failure("a gate's browser does not ask for " + request);
    }
    return Messages.NONE;
  }

  private boolean flag(Messages.Flagging wanted) {
    flagListener.accept(wanted);
    SavedLogins before = saved;
    change(
        saved.withEach(
            login ->
                login.id().equals(wanted.signIn())
                        && login.flags().contains(wanted.flag()) != wanted.on()
                    ? login.toggled(wanted.flag())
                    : login));
    return !saved.equals(before);
  }

  private void rotate(Messages.Rotation rotation) {
    BrowserState own =
        rotation
            .changed()
            .filter(
                item ->
                    saved
                        .ownerOf(item.key())
                        .filter(owner -> rotation.signIns().contains(owner.id()))
                        .isPresent());
    change(new SavedLogins(saved.state().with(own), saved.signIns()));
  }

  private void edit(SiteName site, UnaryOperator<SignIn> edit) {
    saved
        .signIn(site)
        .ifPresent(login -> change(saved.with(site, edit.apply(login), BrowserState.EMPTY)));
  }

  /** Has the gates load their plans again, as a change of the settings does. */
  synchronized void touch() {
    edition++;
  }

  private void change(SavedLogins next) {
    saved = next;
    edition++;
  }
}
