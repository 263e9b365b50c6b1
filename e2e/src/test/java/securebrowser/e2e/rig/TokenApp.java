package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import securebrowser.common.Text;

/**
 * An application whose page sends a token from a cookie or from storage. If it {@link #rotates}, it
 * takes each token once, and revokes the whole login when one comes a second time.
 */
public final class TokenApp implements AutoCloseable {
  private static final String DATABASE =
      "(await new Promise(done => { const open = indexedDB.open('auth'); open.onupgradeneeded = () => open.result.createObjectStore('s'); open.onsuccess = () => done(open.result) }))";

  public final App app = new App();
  public final List<String> issued = new CopyOnWriteArrayList<>();
  public final AtomicInteger replays = new AtomicInteger();
  public volatile boolean rotates = true;
  private final Map<String, String> loginOfToken = new HashMap<>();
  private final Map<String, String> tokenOfLogin = new HashMap<>();
  private final boolean cookie;

  /** {@code place} is cookie, localStorage, sessionStorage or indexedDB. */
  public TokenApp(String place) {
    cookie = place.equals("cookie");
    String read =
        switch (place) {
          case "cookie" -> "''";
          case "indexedDB" ->
              "await new Promise(async done => "
                  + DATABASE
                  + ".transaction('s').objectStore('s').get('rt').onsuccess = event => done(event.target.result))";
          default -> place + ".rt";
        };
    String write =
        switch (place) {
          case "cookie" -> "";
          case "indexedDB" ->
              "const work = "
                  + DATABASE
                  + ".transaction('s', 'readwrite'); work.objectStore('s').put(token, 'rt'); await new Promise(done => work.oncomplete = done);";
          default -> place + ".rt = token;";
        };
    String page =
        """
        <body><script type=module>
        async function use() {
          const answer = await fetch('/use?rt=' + (%s));
          const token = await answer.text();
          if (answer.ok) { %s }
          document.body.innerHTML = answer.ok ? `%s` : `%s`;
          if (answer.ok && location.pathname === '/timer') setTimeout(use, 1500);
        }
        await use();
        </script>"""
            .formatted(read, write, App.HOME, App.FORM);
    app.page("/", page);
    app.page("/timer", page);
    app.on("/use", this::use);
    app.on(
        "/session",
        visit -> {
          if (app.accepts(visit)) {
            visit.html(
                "<script type=module>const token = '%s'; %s location = '/'</script>"
                    .formatted(issue(visit, Text.randomHex(4)), write));
          } else {
            visit.html("<p role=alert>Wrong user name or password.</p>" + App.FORM);
          }
        });
  }

  public int signIns() {
    return app.visitsTo("/session").size();
  }

  private synchronized void use(App.Visit visit) {
    String token = cookie ? visit.header("Cookie").replace("rt=", "") : visit.field("rt");
    String login = loginOfToken.get(token);
    if (login != null && token.equals(tokenOfLogin.get(login))) {
      String next = rotates ? issue(visit, login) : cookie ? "" : token;
      visit.send(200, next.getBytes(UTF_8));
      return;
    }
    if (login != null) {
      replays.incrementAndGet();
      tokenOfLogin.remove(login);
    }
    visit.send(401, new byte[0]);
  }

  /** Returns what the page's script gets to see of the new token. */
  private synchronized String issue(App.Visit visit, String login) {
    String token = "T" + Text.randomHex(12);
    issued.add(token);
    loginOfToken.put(token, login);
    tokenOfLogin.put(login, token);
    if (cookie) {
      visit.with("Set-Cookie", "rt=" + token + "; Path=/; HttpOnly");
    }
    return cookie ? "" : token;
  }

  @Override
  public void close() {
    app.close();
  }
}
