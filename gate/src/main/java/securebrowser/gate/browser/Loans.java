package securebrowser.gate.browser;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SignIn;
import securebrowser.common.SignIn.Flag;
import securebrowser.common.SiteName;
import securebrowser.gate.keeper.Keeper;

/**
 * The saved logins that this gate has borrowed. One that is not given back stays lent, because its
 * saved token may have been spent. Any thread may call.
 */
final class Loans {
  private final Keeper keeper;
  private final Set<String> borrowed = ConcurrentHashMap.newKeySet();

  Loans(Keeper keeper) {
    this.keeper = keeper;
  }

  boolean mayHold(SignIn login) {
    return !login.servesOne() || borrowed.contains(login.id());
  }

  /** Returns whether this gate may hold the login now. */
  boolean borrow(SignIn login) {
    return mayHold(login) || take(login);
  }

  /** For a login that has rotated here. Its other holders give it up when they see the flag. */
  void claim(SignIn login) {
    take(login);
    flag(login, Flag.ROTATES, true);
  }

  void disclaim(SignIn login) {
    flag(login, Flag.ROTATES, false);
    end(login, true);
  }

  /** For a login of which no second one can be had. */
  void share(SignIn login) {
    flag(login, Flag.NEEDS_PERSON, true);
  }

  /** Gives a login back if its last token is {@code saved}. */
  void end(SignIn login, boolean saved) {
    if (borrowed.remove(login.id()) && saved) {
      flag(login, Flag.LENT, false);
    }
  }

  /** The plan without the logins that this gate may not hold. */
  BrowserPlan withoutOthers(BrowserPlan plan) {
    List<SiteName> allowed =
        plan.saved().signIns().entrySet().stream()
            .filter(login -> mayHold(login.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    return plan.with(plan.saved().only(allowed));
  }

  private boolean take(SignIn login) {
    return flag(login, Flag.LENT, true) && borrowed.add(login.id());
  }

  private boolean flag(SignIn login, Flag flag, boolean on) {
    return keeper.ask(Request.FLAG, new Messages.Flagging(login.id(), flag, on));
  }
}
