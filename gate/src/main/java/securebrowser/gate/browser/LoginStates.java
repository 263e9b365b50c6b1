package securebrowser.gate.browser;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SignIn.Flag;
import securebrowser.common.SiteName;
import securebrowser.gate.keeper.Keeper;

/**
 * The state machine of one session's logins, with a {@link State} for each site. The transitions
 * are the methods below, and no other class sets a saved login's flags. Any thread may call.
 */
final class LoginStates {
  /** Where a login stands in the current browser. */
  private enum Phase {
    /** The browser never had it or has given it up, or its entry has not succeeded. */
    ABSENT,
    /** The browser has it, and no change of its token is in doubt. */
    HELD,
    /** Its token has changed once. That is a rotation, unless the site has signed it out. */
    CHANGED,
    /** It was flagged as rotating after one change, so a sign-in page takes the flag back. */
    CLAIMED,
    /** The same, and it changed again while this browser still took it for a shared login. */
    CLAIMED_AND_CHANGED
  }

  /** The first two fields start anew with each browser. The others last for the session. */
  private static final class State {
    Phase phase = Phase.ABSENT;
    // The driver's latest call when values were last written into the browser.
    long writtenInCall = -1;
    // The id of the sign-in that this session has borrowed.
    Optional<String> loan = Optional.empty();
    // The saved login must enter even if the browser has a sign-in of its own.
    boolean wantsNewest;
    // No further sign-in is tried while this holds.
    boolean signInFailed;
  }

  private final Keeper keeper;
  private final Map<SiteName, State> states = new HashMap<>();

  LoginStates(Keeper keeper) {
    this.keeper = keeper;
  }

  // The transitions of the phase. In each, `held` is what the browser's plan has.

  synchronized void browserStarted(SavedLogins held) {
    for (State state : states.values()) {
      state.phase = Phase.ABSENT;
      state.writtenInCall = -1;
    }
    held.signIns().keySet().forEach(this::entered);
  }

  synchronized void entered(SiteName site) {
    of(site).phase = Phase.HELD;
  }

  synchronized void takenOut(SiteName site) {
    of(site).phase = Phase.ABSENT;
  }

  synchronized void tokenChanged(SiteName site, SavedLogins held) {
    boolean servesOne = held.signIn(site).orElseThrow().servesOne();
    of(site).phase =
        switch (of(site).phase) {
          case ABSENT -> Phase.ABSENT;
          case HELD -> Phase.CHANGED;
          case CLAIMED -> servesOne ? Phase.CHANGED : Phase.CLAIMED_AND_CHANGED;
          // A sign-out changes a token only once, so a second change proves that it rotates.
          case CHANGED, CLAIMED_AND_CHANGED -> {
            claimChanged(held);
            yield Phase.HELD;
          }
        };
  }

  /** Flags each changed login as rotating. Its other holders give it up when they see the flag. */
  synchronized void claimChanged(SavedLogins held) {
    held.signIns().forEach(this::claimIfChanged);
  }

  /** A site that has signed the browser out may set a stranger's cookie, which is no rotation. */
  synchronized void signInPageShown(SiteName site, SavedLogins held) {
    Phase before = of(site).phase;
    of(site).phase = before == Phase.ABSENT ? Phase.ABSENT : Phase.HELD;
    if (before == Phase.CLAIMED || before == Phase.CLAIMED_AND_CHANGED) {
      SignIn login = held.signIn(site).orElseThrow();
      flag(login, Flag.ROTATES, false);
      endLoan(site, login, true);
    }
  }

  synchronized void written(SiteName site, long call) {
    of(site).writtenInCall = call;
  }

  // The transitions of the loan.

  /** Returns whether this session may hold the login now. */
  synchronized boolean borrow(SiteName site, SignIn login) {
    return mayHold(site, login) || takeLoan(site, login);
  }

  /** For a login whose token has changed in a browser that is gone. */
  void markRotating(SignIn login) {
    flag(login, Flag.ROTATES, true);
  }

  /** For a login of which no second one can be had. */
  void share(SignIn login) {
    flag(login, Flag.NEEDS_PERSON, true);
  }

  /**
   * Gives a login back if its last token is {@code saved}. Otherwise it stays lent, because its
   * saved token may have been spent.
   */
  synchronized void endLoan(SiteName site, SignIn login, boolean saved) {
    if (hasBorrowed(site, login)) {
      of(site).loan = Optional.empty();
      if (saved) {
        flag(login, Flag.LENT, false);
      }
    }
  }

  // The transitions of the wish for a sign-in.

  /** After the agent's own login, which must count even beside a sign-in of the browser's own. */
  synchronized void agentLoggedIn(SiteName site) {
    of(site).wantsNewest = true;
    of(site).signInFailed = false;
  }

  synchronized void obtained(SiteName site) {
    of(site).wantsNewest = false;
  }

  synchronized void signInFailed(SiteName site) {
    of(site).signInFailed = true;
  }

  /** After a failure, only a call that names a page tries again. */
  synchronized void pageNamed() {
    states.values().forEach(state -> state.signInFailed = false);
  }

  // Questions, which change nothing.

  synchronized boolean isHeld(SiteName site) {
    return of(site).phase != Phase.ABSENT;
  }

  /** Whether a login of the site has entered since the driver's call of this number began. */
  synchronized boolean wasWrittenAfter(SiteName site, long call) {
    return of(site).writtenInCall >= call;
  }

  synchronized boolean mayHold(SiteName site, SignIn login) {
    return !login.servesOne() || hasBorrowed(site, login);
  }

  synchronized boolean wantsNewest(SiteName site) {
    return of(site).wantsNewest;
  }

  synchronized boolean maySignIn(SiteName site) {
    return !of(site).signInFailed;
  }

  private void claimIfChanged(SiteName site, SignIn login) {
    State state = of(site);
    if (state.phase == Phase.CHANGED || state.phase == Phase.CLAIMED_AND_CHANGED) {
      boolean flagged = login.flags().contains(Flag.ROTATES);
      if (!flagged) {
        takeLoan(site, login);
        flag(login, Flag.ROTATES, true);
      }
      state.phase = flagged && state.phase == Phase.CHANGED ? Phase.HELD : Phase.CLAIMED;
    }
  }

  // The keeper says whether the flag has changed, so only one session gets a loan.
  private boolean takeLoan(SiteName site, SignIn login) {
    boolean granted = flag(login, Flag.LENT, true);
    if (granted) {
      of(site).loan = Optional.of(login.id());
    }
    return granted;
  }

  private boolean hasBorrowed(SiteName site, SignIn login) {
    return of(site).loan.equals(Optional.of(login.id()));
  }

  private boolean flag(SignIn login, Flag flag, boolean on) {
    return keeper.ask(Request.FLAG, new Messages.Flagging(login.id(), flag, on));
  }

  private State of(SiteName site) {
    return states.computeIfAbsent(site, any -> new State());
  }
}
