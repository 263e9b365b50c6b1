package securebrowser.gate.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import securebrowser.common.Failure;
import securebrowser.browser.BrowserSettings;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.os.LineReader;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Subprocess;
import securebrowser.common.os.Threads;
import securebrowser.gate.policy.ToolError;

/**
 * A running {@code bin/browser-server}, and calls to it. Any thread may call; one reads the
 * replies.
 */
public final class Driver implements AutoCloseable {
  private static final int MAX_REPLY_BYTES = 96 << 20;
  private static final long PING_AFTER_SECONDS = 3;
  private static final Duration PING_LIMIT = Duration.ofSeconds(10);

  private final Process process;
  private final Map<Long, CompletableFuture<Json>> waiting = new ConcurrentHashMap<>();
  private final BlockingQueue<String> outbox = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final AtomicLong ids = new AtomicLong();
  private volatile boolean hung;

  public Driver(Layout layout) {
    process =
        SafeFiles.orFail(
            "start the browser's server",
            () ->
                Subprocess.builder(
                        List.of(
                            Subprocess.find("sudo")
                                .orElseThrow(FileNotFoundException::new)
                                .toString(),
                            "-n",
                            "-u",
                            layout.browserUser(),
                            layout.launcher("browser-server").toString()),
                        Map.of())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start());
    Threads.start("server-replies", this::read);
    // A hung server stops reading, which must not block a call beyond its deadline.
    Threads.start("server-calls", this::write);
  }

  /** The descriptions of the official tools, from a server that starts no browser. */
  public static Json schemas(Layout layout) {
    try (Driver server = new Driver(layout)) {
      return server.call("schemas", Json.object(), Duration.ofSeconds(30));
    }
  }

  public Json call(String method, Json params, Duration limit) {
    return call(method, params, limit, new CompletableFuture<>());
  }

  /** At the deadline, or when the browser stops answering pings, the server is ended. */
  public Json call(
      String method, Json params, Duration limit, CompletableFuture<Boolean> cancelled) {
    long id = ids.incrementAndGet();
    CompletableFuture<Json> reply = new CompletableFuture<>();
    waiting.put(id, reply);
    if (!cancelled.isDone()) {
      outbox.add(Json.object().put("id", id).put("method", method).put("params", params) + "\n");
    }
    try {
      long deadline = System.nanoTime() + limit.toNanos();
      while (!awaitAny(
          Math.min(SECONDS.toNanos(PING_AFTER_SECONDS), deadline - System.nanoTime()),
          reply,
          cancelled,
          ended)) {
        if (System.nanoTime() >= deadline) {
          throw giveUp();
        }
        if (!method.matches("ping|start|schemas")) {
          call("ping", Json.object(), PING_LIMIT, cancelled);
        }
      }
    } finally {
      waiting.remove(id);
    }
    if (cancelled.isDone()) {
      throw new ToolError(ToolError.Code.CANCELLED, "the call was cancelled");
    }
    if (!reply.isDone()) {
      throw new ToolError(
          ToolError.Code.BROWSER_FAILED,
          "the browser ended during the call, so the action may have run. The next call starts a new one; if that fails too, run: secure-browser status");
    }
    if (reply.join().has("error")) {
      String message = reply.join().get("error").asString("");
      throw method.equals("start")
          ? BrowserSettings.startFailure(message)
          : DriverErrors.of(message);
    }
    return reply.join().get("result");
  }

  boolean isAlive() {
    return !ended.isDone();
  }

  boolean wasHung() {
    return hung;
  }

  /** Ends a server that no longer answers, and returns the error for the call that found out. */
  ToolError giveUp() {
    hung = true;
    close();
    return new ToolError(
        ToolError.Code.BROWSER_FAILED,
        "the browser or the page stopped answering and was ended, so the action may have run. The next call starts a new one, signed in");
  }

  /** Only the launcher can end the browser user's processes; sudo passes the signal on to it. */
  @Override
  public void close() {
    ended.complete(true);
    outbox.add("");
    process.toHandle().destroy();
    awaitAny(SECONDS.toNanos(2), process.onExit());
  }

  private static boolean awaitAny(long nanos, CompletableFuture<?>... futures) {
    try {

      CompletableFuture.anyOf(futures).get(nanos, TimeUnit.NANOSECONDS);
      return true;
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      return false;
    }
  }

  private void write() {
    try (OutputStream out = process.getOutputStream()) {
      for (String line = outbox.take(); !line.isEmpty(); line = outbox.take()) {
        out.write(line.getBytes(UTF_8));
        out.flush();
      }
    } catch (IOException | InterruptedException serverGone) {
      // The reading thread meets the end of its output next.
    }
  }

  private void read() {
    LineReader lines = new LineReader(process.getInputStream(), MAX_REPLY_BYTES);
    try {
      for (Optional<byte[]> line = lines.next(); line.isPresent(); line = lines.next()) {
        Json message = Json.parse(line.get());
        CompletableFuture<Json> reply = waiting.get(message.get("id").asLong(0));
        if (reply != null) {
          reply.complete(message);
        }
      }
    } catch (IOException | Failure unreadable) {
      ToolError error = ToolError.withheld("it is too large or too deeply nested to check");
      waiting
          .values()
          .forEach(reply -> reply.complete(Json.object().put("error", Failure.describe(error))));
    } finally {
      close();
    }
  }
}
