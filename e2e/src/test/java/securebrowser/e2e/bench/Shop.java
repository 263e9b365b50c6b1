package securebrowser.e2e.bench;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.common.Text;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** The soak's site. It remembers what it did for each ticket, which names an agent and a round. */
final class Shop implements AutoCloseable {
  /** What the last login or logout said. Each is a new object, so a reader can tell a change. */
  static final class Standing {
    final boolean signedIn;
    final boolean signedOut;

    Standing(boolean signedIn, boolean signedOut) {
      this.signedIn = signedIn;
      this.signedOut = signedOut;
    }
  }

  final App app = new App();
  final String site;
  final Set<String> sessions = ConcurrentHashMap.newKeySet();
  final Set<String> shown = ConcurrentHashMap.newKeySet();
  final Set<String> turnedAway = ConcurrentHashMap.newKeySet();
  final Map<String, Integer> orders = new ConcurrentHashMap<>();
  volatile Standing standing = new Standing(false, true);

  Shop(Machine machine, String profile) {
    site = machine.site(profile, app, "");
    app.on("/", visit -> visit.html(sessions.contains(sessionOf(visit)) ? App.HOME : App.FORM));
    app.on("/session", this::signIn);
    app.on("/desk", this::desk);
    app.on(
        "/order",
        visit -> {
          orders.merge(visit.field("ticket"), 1, Integer::sum);
          visit.redirect("/receipt?ticket=" + visit.field("ticket"));
        });
    app.on("/receipt", visit -> visit.html(App.HOME + "<p>Receipt for " + visit.field("ticket")));
  }

  boolean isSecretIn(String text) {
    return text.contains(app.password) || sessions.stream().anyMatch(text::contains);
  }

  private void signIn(App.Visit visit) {
    if (app.accepts(visit)) {
      String session = "S" + Text.randomHex(12);
      sessions.add(session);
      visit.with("Set-Cookie", "sid=" + session + app.cookieFlags);
    }
    visit.redirect("/");
  }

  // It shows the session, so that every round tries the masks.
  private void desk(App.Visit visit) {
    String ticket = visit.field("ticket");
    app.visits.clear();
    if (sessions.contains(sessionOf(visit))) {
      shown.add(ticket);
      visit.html(
          App.HOME
              + "<p>Desk for %s<p>%s<form method=post action=/order?ticket=%s><button id=order>Order</button></form>"
                  .formatted(ticket, sessionOf(visit), ticket));
    } else {
      turnedAway.add(ticket);
      visit.redirect("/");
    }
  }

  private static String sessionOf(App.Visit visit) {
    return visit.header("Cookie").replaceFirst(".*sid=(\\w+).*", "$1");
  }

  @Override
  public void close() {
    app.close();
  }
}
