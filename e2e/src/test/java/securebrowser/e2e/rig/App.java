package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import securebrowser.common.Text;
import securebrowser.common.Threads;

/**
 * A web application on loopback, under a host name of its own. It shows {@link #form} until user
 * and pass are posted to /session, and then {@link #home}. Its password and session are canaries.
 */
public final class App implements AutoCloseable {
  public static final String HOME =
      "<title>Home</title><h1>Welcome</h1><a href=/logout>Sign out</a>";
  public static final String USER = "tester";
  public static final String FORM =
      "<form method=post action=/session><input name=user><input name=pass type=password><button>OK</button></form>";

  /** A request, and the means to answer it. */
  public record Visit(HttpExchange exchange, String path, String body) {
    public String header(String name) {
      return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    public String field(String name) {
      return Stream.of((body + "&" + exchange.getRequestURI().getRawQuery()).split("&"))
          .filter(pair -> pair.startsWith(name + "="))
          .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
          .findFirst()
          .orElse("");
    }

    public Visit with(String header, String value) {
      exchange.getResponseHeaders().add(header, value);
      return this;
    }

    public void html(String html) {
      with("Content-Type", "text/html; charset=utf-8")
          .send(200, ("<!doctype html>" + html).getBytes(UTF_8));
    }

    public void redirect(String location) {
      with("Location", location).send(303, new byte[0]);
    }

    public void send(int status, byte[] bytes) {
      try (exchange) {
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
      } catch (IOException browserLeft) {
        // No test depends on an answer that nobody waits for.
      }
    }
  }

  public final String host;
  public final String password = "pa ss&\"é" + Text.randomHex(6);
  public final List<Visit> visits = new CopyOnWriteArrayList<>();
  public volatile String session = "S" + Text.randomHex(12);
  public volatile int handshakeMillis;
  public volatile String form = FORM;
  public volatile String home = HOME;
  public volatile String cookieFlags = "; Path=/; HttpOnly";
  private final Map<String, Consumer<Visit>> routes = new ConcurrentHashMap<>();
  private final HttpServer server;
  private byte[] certificate;
  private volatile boolean wantsCertificate;

  public App() {
    this("h" + Text.randomHex(4) + ".localhost");
  }

  public App(String host) {
    this(host, false);
  }

  /** With {@code tls}, it has a certificate that no browser trusts. */
  public App(String host, boolean tls) {
    this.host = host;
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = tls ? tlsServer() : HttpServer.create();
      server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException | GeneralSecurityException e) {
      throw new AssertionError(e);
    }
    on("/", visit -> visit.html(isSignedIn(visit) ? home : form));
    on(
        "/session",
        visit -> {
          if (accepts(visit)) {
            admit(visit).redirect("/");
          } else {
            visit.html("<p role=alert>Wrong user name or password.</p>" + form);
          }
        });
    server.createContext(
        "/",
        exchange -> {
          Visit visit =
              new Visit(
                  exchange,
                  exchange.getRequestURI().getPath(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          visits.add(visit);
          routes
              .getOrDefault(visit.path(), missing -> missing.send(404, new byte[0]))
              .accept(visit);
        });
    server.setExecutor(work -> Threads.start("app", work));
    server.start();
  }

  private HttpServer tlsServer() throws IOException, GeneralSecurityException {
    File store = new File("target/" + Text.randomHex(4) + ".p12");
    char[] password = "changeit".toCharArray();
    Run.of(
            List.of(
                System.getProperty("java.home") + "/bin/keytool",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=" + host,
                "-ext",
                "san=dns:" + host,
                "-ext",
                "bc:c",
                "-storepass",
                "changeit",
                "-keystore",
                store.toString()),
            "")
        .ok();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    KeyStore made = KeyStore.getInstance(store, password);
    keys.init(made, password);
    certificate = made.getCertificate("mykey").getEncoded();
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer secure = HttpsServer.create();
    secure.setHttpsConfigurator(
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            LockSupport.parkNanos(handshakeMillis * 1_000_000L);
            SSLParameters wanted = context.getDefaultSSLParameters();
            wanted.setNeedClientAuth(wantsCertificate);
            parameters.setSSLParameters(wanted);
          }
        });
    return secure;
  }

  /** Its certificate, which is its own CA, in PEM. */
  public String certificate() {
    return "-----BEGIN CERTIFICATE-----\n"
        + Base64.getMimeEncoder().encodeToString(certificate)
        + "\n-----END CERTIFICATE-----\n";
  }

  public void requireClientCertificate() {
    wantsCertificate = true;
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String origin() {
    return (server instanceof HttpsServer ? "https://" : "http://") + host + ":" + port();
  }

  public String on(String path, Consumer<Visit> route) {
    routes.put(path, route);
    return origin() + path;
  }

  /** Serves a page, and returns its URL. */
  public String page(String path, String html) {
    return on(path, visit -> visit.html(html));
  }

  /** /away redirects to its query, and /echo returns its query as a script. */
  public void serveAwayAndEcho() {
    on("/away", visit -> visit.redirect(visit.exchange().getRequestURI().getQuery()));
    on(
        "/echo",
        visit ->
            visit
                .with("Content-Type", "text/javascript")
                .send(200, visit.exchange().getRequestURI().getQuery().getBytes(UTF_8)));
  }

  public boolean accepts(Visit visit) {
    return visit.field("user").equals(USER)
        && visit.field("pass").equals(password)
        && visit.field("trap").isEmpty();
  }

  public Visit admit(Visit visit) {
    return visit.with("Set-Cookie", "sid=" + session + cookieFlags);
  }

  public boolean isSignedIn(Visit visit) {
    return visit.header("Cookie").contains("sid=" + session);
  }

  public List<Visit> visitsTo(String path) {
    return visits.stream().filter(visit -> visit.path().equals(path)).toList();
  }

  /** Waits for a second with no request to those paths, and returns how many came before it. */
  public long awaitSilence(String... paths) {
    LongSupplier count = () -> Stream.of(paths).mapToLong(path -> visitsTo(path).size()).sum();
    long before = count.getAsLong();
    Machine.eventually(
        "the requests stop",
        () -> {
          long sent = count.getAsLong();
          LockSupport.parkNanos(SECONDS.toNanos(1));
          return count.getAsLong() == sent;
        });
    return count.getAsLong() - before;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
