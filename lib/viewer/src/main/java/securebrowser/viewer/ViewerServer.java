package securebrowser.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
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
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Futures;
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

  private static final Duration VISITOR_POLL = Duration.ofMillis(300);
  private static final String ENDED = "The command has ended. You can close this page.";
  private static final String FINAL_MESSAGE = "done";
  private static final int MAX_SMALL_BODY = 256;
  // Room for 10 MiB of files in Base64.
  private static final int MAX_INPUT_BODY = 16 << 20;
  private static final Pattern FILES =
      Pattern.compile(
          "|viewer\\.css|(viewer|connection|dom|hand-off|held|keyboard|pointer|presses|question|screen|sessions|toolbar)\\.js");
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private final HttpServer server;
  private final String host;
  private final String prefix = "/" + Text.randomHex(12) + "/";
  private final Admission admission;
  private final CodePrompt prompt;
  private final BlockingQueue<ViewerEvent> inputs = new ArrayBlockingQueue<>(4096);
  private final ViewerState viewerState = new ViewerState();
  private final CompletableFuture<Boolean> finalMessageSent = new CompletableFuture<>();
  private final CompletableFuture<Boolean> visitorTold = new CompletableFuture<>();
  private volatile boolean finished;

  /** {@code terminal} gives what the person has typed by now; it is polled from another thread. */
  public ViewerServer(Supplier<Typed> terminal) throws IOException {
    this(terminal, System::nanoTime);
  }

  ViewerServer(Supplier<Typed> terminal, LongSupplier nanos) throws IOException {
    admission = new Admission(nanos);
    prompt = new CodePrompt(admission, terminal);
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    int port = server.getAddress().getPort();
    host = "127.0.0.1:" + port;
    server.createContext("/", this::handle);
    server.setExecutor(work -> Threads.start("viewer", work));
    server.start();
    String machine = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    System.err.println(
        "Open http://"
            + host
            + prefix
            + " within "
            + Admission.LINK_LIFE.toMinutes()
            + " minutes.");
    System.err.println(
        "From another machine, first run: ssh -L " + port + ":" + host + " " + machine);
    Threads.start("admission", prompt::run);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(ENDED)));
  }

  /** Whether the viewer is asking for updates. Throws {@link NoViewer} if none can come. */
  public boolean isWatched() {
    if (admission.hasExpired()) {
      throw new NoViewer("the link expired");
    }
    if (prompt.isClosed() && !admission.hasAdmitted()) {
      throw new NoViewer("there is no terminal to type the viewer's code into");
    }
    return admission.isWatched();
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

  /**
   * Shows a final message, and waits until each open page has heard of the end. Only the first
   * message counts, and only the admitted viewer gets its words.
   */
  public synchronized void finish(String words) {
    if (finished) {
      return;
    }
    finished = true;
    viewerState.show(FINAL_MESSAGE, words);
    CompletableFuture<Boolean> nobody = CompletableFuture.completedFuture(true);
    Futures.await(
        CompletableFuture.allOf(
            admission.hasAdmitted() ? finalMessageSent : nobody,
            admission.hasVisitor() ? visitorTold : nobody),
        (int) Admission.ABSENT.toSeconds());
  }

  @Override
  public void close() {
    finished = true;
    prompt.close();
    server.stop(0);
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
    if (route.equals("prove")) {
      String challenge = smallBody(exchange, String.class);
      Optional<byte[]> proof = admission.prove(challenge);
      sendJson(exchange, proof.isPresent() ? 200 : 403, proof);
    } else if (!admission.admits(token)) {
      serveVisitor(exchange, route, token);
    } else if (route.equals("input")) {
      byte[] body = exchange.getRequestBody().readNBytes(MAX_INPUT_BODY);
      ViewerEvent[] events = Records.read(body, ViewerEvent[].class);
      sendJson(exchange, 200, Stream.of(events).allMatch(inputs::offer));
    } else {
      admission.hear(token);
      ViewerState.News news = viewerState.since(smallBody(exchange, Long.class));
      sendJson(exchange, 200, news);
      if (news.parts().containsKey(FINAL_MESSAGE)) {
        finalMessageSent.complete(true);
      }
    }
  }

  /** For a page that is not admitted: 401 is to wait for its code, 403 for the viewer to go. */
  private void serveVisitor(HttpExchange exchange, String route, String token) throws IOException {
    boolean greets = route.equals("hello");
    admission.hear(token);
    if (!greets) {
      // The wait is here, since a browser slows the timers of a tab that is in the background.
      LockSupport.parkNanos(VISITOR_POLL.toNanos());
    }
    // Its code may have been typed meanwhile.
    boolean inUse = admission.isWatched() && !admission.admits(token);
    Optional<String> end = whyNoCodeHelps().filter(any -> !admission.admits(token));
    if (end.isPresent()) {
      sendJson(exchange, 410, end);
      visitorTold.complete(true);
    } else if (inUse || !greets) {
      sendJson(exchange, inUse ? 403 : 401, Optional.empty());
    } else {
      Optional<Admission.Visitor> visitor = admission.greet();
      sendJson(exchange, visitor.isPresent() ? 200 : 429, visitor);
    }
  }

  private Optional<String> whyNoCodeHelps() {
    if (admission.hasExpired()) {
      return Optional.of(
          "This link has expired, since no code was typed within %d minutes. Run the command again for a new one."
              .formatted(Admission.LINK_LIFE.toMinutes()));
    }
    if (finished) {
      return Optional.of(ENDED);
    }
    return Optional.of("The command has no terminal to type a code into. Run it again in one.")
        .filter(any -> prompt.isClosed());
  }

  private static <T> T smallBody(HttpExchange exchange, Class<T> type) throws IOException {
    return Records.read(exchange.getRequestBody().readNBytes(MAX_SMALL_BODY), type);
  }

  private static void sendJson(HttpExchange exchange, int status, Object value) throws IOException {
    send(exchange, status, "application/json", new String(Records.bytes(value), UTF_8));
    exchange.getResponseBody().flush();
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
