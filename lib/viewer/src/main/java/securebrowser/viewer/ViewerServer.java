package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Messages.Typed;
import securebrowser.common.Records;
import securebrowser.common.Text;
import securebrowser.common.Threads;
import securebrowser.config.Resources;

/**
 * Serves the page on loopback. The admitted viewer asks for each next update and posts its input,
 * with its token in a header: a cookie would also go to every other port of 127.0.0.1.
 */
public final class ViewerServer implements AutoCloseable {
  /** No viewer can be admitted any more. */
  public static final class NoViewer extends Failure {
    private static final long serialVersionUID = 1;

    NoViewer(String message) {
      super(message);
    }
  }

  private static final Duration TERMINAL_POLL = Duration.ofMillis(100);
  private static final Duration LINK_LIFE = Duration.ofMinutes(5);
  private static final long ABSENT_MILLIS = 3000;
  private static final String FINAL_MESSAGE = "done";
  private static final int MAX_SMALL_BODY = 256;
  // Room for 10 MiB of files in Base64.
  private static final int MAX_INPUT_BODY = 16 << 20;
  private static final Pattern FILES =
      Pattern.compile(
          "|viewer\\.css|(viewer|connection|dom|hand-off|held|keyboard|pointer|question|screen|sessions|toolbar)\\.js");
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final HttpServer server;
  private final String host;
  private final String prefix = "/" + Text.randomHex(12) + "/";
  private final Admission admission = new Admission();
  private final BlockingQueue<ViewerEvent> inputs = new ArrayBlockingQueue<>(4096);
  private final long expiresAt = System.nanoTime() + LINK_LIFE.toNanos();
  private final ViewerState viewerState = new ViewerState();
  private final CompletableFuture<Boolean> finalMessageSent = new CompletableFuture<>();
  private volatile long polledAtMillis;
  private volatile boolean terminalClosed;
  private volatile boolean closed;

  /** {@code terminal} gives what the person has typed by now; it is polled from another thread. */
  public ViewerServer(Supplier<Typed> terminal) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    int port = server.getAddress().getPort();
    host = "127.0.0.1:" + port;
    server.createContext("/", this::handle);
    server.setExecutor(work -> Threads.start("viewer", work));
    server.start();
    String machine = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    System.err.println(
        "Open http://" + host + prefix + " within " + LINK_LIFE.toMinutes() + " minutes.");
    System.err.println(
        "From another machine, first run: ssh -L " + port + ":" + host + " " + machine);
    Threads.start("admission", () -> askForCode(terminal));
  }

  /** Whether the viewer is asking for updates. Throws {@link NoViewer} if none can come. */
  public boolean isWatched() {
    if (!admission.isSettled() && (terminalClosed || System.nanoTime() > expiresAt)) {
      throw new NoViewer(
          terminalClosed
              ? "there is no terminal to type the viewer's code into"
              : "the link expired");
    }
    return polledAtMillis > 0
        && NANOSECONDS.toMillis(System.nanoTime()) - polledAtMillis < ABSENT_MILLIS;
  }

  /** Takes the viewer's next event, waiting a moment for one. */
  public Optional<ViewerEvent> input(long millis) throws InterruptedException {
    return Optional.ofNullable(inputs.poll(millis, MILLISECONDS));
  }

  /** Forgets the mouse and the keys that still wait. */
  public void dropPageInput() {
    inputs.removeIf(event -> Input.of(event).isPresent());
  }

  public ViewerState viewerState() {
    return viewerState;
  }

  /** Shows a final message, and waits until it has been sent, unless the viewer has gone. */
  public void finish(String words) {
    viewerState.show(FINAL_MESSAGE, words);
    if (polledAtMillis > 0) {
      finalMessageSent.completeOnTimeout(false, ABSENT_MILLIS, MILLISECONDS).join();
    }
  }

  @Override
  public void close() {
    closed = true;
    server.stop(0);
  }

  private void askForCode(Supplier<Typed> terminal) {
    System.err.print("Type the code that the page shows: ");
    try {
      while (!closed) {
        Typed typed = terminal.get();
        if (typed.line().isPresent()) {
          if (System.nanoTime() < expiresAt && admission.admit(typed.line().get())) {
            System.err.println("Admitted. Go on in the page; Ctrl-C stops.");
            return;
          }
          System.err.print("No page shows that code. Type it again: ");
        } else if (typed.ended()) {
          break;
        }
        LockSupport.parkNanos(TERMINAL_POLL.toNanos());
      }
    } catch (Failure keeperGone) {
      // The same as the end of input.
    }
    terminalClosed = true;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getRequestHeaders();
      String path = exchange.getRequestURI().getRawPath();
      String route = path.substring(Math.min(path.length(), prefix.length()));
      boolean post = exchange.getRequestMethod().equals("POST");
      boolean ownOrigin =
          ("http://" + host).equals(headers.getFirst("Origin"))
              || (!post && !headers.containsKey("Origin"));
      if (!host.equals(headers.getFirst("Host")) || !ownOrigin) {
        send(exchange, 403, "text/plain", "Use the link as it was printed.");
      } else if (!path.startsWith(prefix) || (!post && !FILES.matcher(route).matches())) {
        String advice = "This link is not valid. Run the command again for a new one.";
        send(exchange, 404, "text/plain", advice);
      } else if (post) {
        serveCall(exchange, route);
      } else {
        serveFile(exchange, route.isEmpty() ? "viewer.html" : route);
      }
    } catch (InterruptedException | Failure e) {
      // The connection is closed, and the page says so.
    }
  }

  private static void serveFile(HttpExchange exchange, String name) throws IOException {
    String type =
        name.endsWith(".js") ? "text/javascript" : name.endsWith(".css") ? "text/css" : "text/html";
    send(exchange, 200, type, Resources.text(ViewerServer.class, "page/" + name));
  }

  private void serveCall(HttpExchange exchange, String route)
      throws IOException, InterruptedException {
    String token =
        Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("X-Viewer"), "");
    exchange.getResponseHeaders().set("X-Mark", admission.markOf(token));
    Optional<?> answer = answer(route, token, exchange.getRequestBody());
    int status = answer.isPresent() ? 200 : admission.isSettled() ? 403 : 401;
    send(exchange, status, "application/json", new String(Records.bytes(answer), UTF_8));
    if (answer.orElse(null) instanceof ViewerState.News news
        && news.parts().containsKey(FINAL_MESSAGE)) {
      exchange.getResponseBody().flush();
      finalMessageSent.complete(true);
    }
  }

  private Optional<?> answer(String route, String token, InputStream body)
      throws IOException, InterruptedException {
    if (route.equals("hello")) {
      return admission.greet();
    }
    if (route.equals("prove")) {
      return admission.prove(Records.read(body.readNBytes(MAX_SMALL_BODY), String.class));
    }
    if (!admission.admits(token)) {
      return Optional.empty();
    }
    if (route.equals("input")) {
      ViewerEvent[] events = Records.read(body.readNBytes(MAX_INPUT_BODY), ViewerEvent[].class);
      return Optional.of(Stream.of(events).allMatch(inputs::offer));
    }
    polledAtMillis = NANOSECONDS.toMillis(System.nanoTime());
    return Optional.of(
        viewerState.since(Records.read(body.readNBytes(MAX_SMALL_BODY), Long.class)));
  }

  private static void send(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", type + "; charset=utf-8");
    headers.set("Content-Security-Policy", POLICY);
    headers.set("Cache-Control", "no-store");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
