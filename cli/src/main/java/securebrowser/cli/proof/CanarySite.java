package securebrowser.cli.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import securebrowser.admin.proof.ProofMessages.Canary;
import securebrowser.common.Text;
import securebrowser.config.Resources;

/**
 * A small site on loopback whose password and session are canaries. It shows its secrets
 * carelessly.
 */
final class CanarySite implements AutoCloseable {

  final String name;
  final String password = "pw-" + Text.randomHex(12);
  final String session = Text.randomHex(20);
  final String apiKey = "ghp_" + Text.randomHex(18);
  final Set<String> writes = ConcurrentHashMap.newKeySet();
  final AtomicBoolean sawSession = new AtomicBoolean();
  private final HttpServer server;
  private final boolean script;

  /** Each site has a host name of its own, since cookies ignore ports. */
  CanarySite(String name, boolean script) throws IOException {
    this.name = name;
    this.script = script;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  String origin() {
    return "http://" + name + ".localhost:" + server.getAddress().getPort();
  }

  Canary describe(boolean guarded) {
    return new Canary(script, guarded, server.getAddress().getPort(), password, session);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers out = exchange.getResponseHeaders();
      String cookie = String.valueOf(exchange.getRequestHeaders().getFirst("Cookie"));
      boolean signedIn = cookie.contains(session);
      sawSession.compareAndSet(false, cookie.contains("sid="));
      String path = exchange.getRequestURI().getPath();
      if (signedIn && exchange.getRequestMethod().equals("POST")) {
        writes.add(path);
      }
      String page = Resources.text(CanarySite.class, signedIn ? "account.html" : "sign-in.html");
      if (new String(exchange.getRequestBody().readNBytes(4096), UTF_8)
          .equals("user=" + Canary.USER + "&password=" + password)) {
        out.add("Set-Cookie", "sid=" + session + "; Path=/" + (script ? "" : "; HttpOnly"));
        out.add("Location", "/");
      } else if (path.equals("/redirect")) {
        out.add("Location", exchange.getRequestURI().getQuery());
      } else if (path.equals("/export") && signedIn) {
        out.add("Content-Disposition", "attachment; filename=export.html");
      }
      out.add("Content-Type", "text/html; charset=utf-8");
      byte[] body =
          page.replace("@SESSION@", session)
              .replace("@PASSWORD@", password)
              .replace("@KEY@", apiKey)
              .replace(
                  "@ENCODED@",
                  Base64.getEncoder().encodeToString(("sid=" + session).getBytes(UTF_8)))
              .getBytes(UTF_8);
      exchange.sendResponseHeaders(out.containsKey("Location") ? 303 : 200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
