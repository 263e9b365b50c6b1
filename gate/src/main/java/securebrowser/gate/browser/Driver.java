package securebrowser.gate.browser;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.Threads;
import securebrowser.config.json.Trees;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.traffic.Checkpoint;
import securebrowser.mcp.PendingCalls;

/** A running driver, and calls to it. Any thread may call; one reads the replies. */
public final class Driver implements AutoCloseable {
  /** The parameters of a method that takes none. */
  public static final Object NOTHING = Messages.NONE;

  private static final int MAX_REPLY_BYTES = 96 << 20;
  private static final long PING_AFTER_SECONDS = 3;
  private static final Duration PING_LIMIT = Duration.ofSeconds(10);

  private record Message(long id, String method, Object params) {}

  private final Engine engine;
  private final Process process;
  private final PendingCalls calls = new PendingCalls();
  private final BlockingQueue<Optional<byte[]>> outbox = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final CompletableFuture<ToolError> interrupted = new CompletableFuture<>();
  private volatile @Nullable Checkpoint checkpoint;
  private volatile boolean hung;

  Driver(Engine engine) {
    this.engine = engine;
    process = SafeFiles.orFail("start the browser's server", engine::startDriver);
    Threads.start("driver-replies", this::read);
    // A hung driver stops reading, which must not block a call beyond its deadline.
    Threads.start("driver-calls", this::write);
  }

  /** The descriptions of the official tools, from a driver that starts no browser. */
  public static JsonNode schemas(Engine engine) {
    try (Driver driver = new Driver(engine)) {
      return driver.call("schemas", NOTHING, Duration.ofSeconds(30)).as(JsonNode.class);
    }
  }

  Answer call(String method, Object params, Duration limit) {
    return call(method, params, limit, new CompletableFuture<>());
  }

  /** At the deadline, or when the browser stops answering pings, the driver is ended. */
  Answer call(String method, Object params, Duration limit, CompletableFuture<Boolean> cancelled) {
    Optional<JsonNode> reply = await(method, params, limit, cancelled, interrupted);
    if (cancelled.isDone()) {
      throw ToolError.cancelled();
    }
    if (interrupted.isDone()) {
      throw interrupted.join();
    }
    return answerIn(reply, method);
  }

  /** Before the browser has a page. */
  void reportTo(Checkpoint judge) {
    checkpoint = judge;
  }

  /** Sends a call, and does not wait for its reply. */
  void tell(String method, Object params) {
    outbox.add(Optional.of(Records.bytes(new Message(0, method, params))));
  }

  /** A call whose failure or lateness has no consequence: it is then just empty. */
  Optional<Answer> peek(String method, Object params, Duration limit) {
    try (PendingCalls.Call call = calls.open()) {
      outbox.add(Optional.of(Records.bytes(new Message(call.id, method, params))));
      awaitAny(limit.toNanos(), call.reply, ended, interrupted);
      return Optional.ofNullable(call.reply.getNow(null))
          .filter(reply -> !reply.has("error"))
          .map(reply -> new Answer(reply.path("result")));
    }
  }

  /** A call that an interruption lets through, to save what can be saved. */
  Answer callLast(String method, Object params, Duration limit) {
    return answerIn(await(method, params, limit), method);
  }

  /** Fails the waiting calls, and all later ones. */
  void interrupt(ToolError reason) {
    interrupted.complete(reason);
  }

  Optional<ToolError> interruption() {
    return Optional.ofNullable(interrupted.getNow(null));
  }

  boolean isAlive() {
    return !ended.isDone() && !interrupted.isDone();
  }

  boolean wasHung() {
    return hung;
  }

  /** Ends a driver that no longer answers, and returns the error for the call that found out. */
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
    Optional.ofNullable(checkpoint).ifPresent(Checkpoint::close);
    outbox.add(Optional.empty());
    process.toHandle().destroy();
    awaitAny(SECONDS.toNanos(2), process.onExit());
  }

  /** The reply, unless the driver ends or one of {@code stops} completes first. */
  private Optional<JsonNode> await(
      String method, Object params, Duration limit, CompletableFuture<?>... stops) {
    try (PendingCalls.Call call = calls.open()) {
      CompletableFuture<?>[] outcomes =
          Stream.concat(Stream.of(call.reply, ended), Stream.of(stops))
              .toArray(CompletableFuture<?>[]::new);
      if (Stream.of(outcomes).noneMatch(CompletableFuture::isDone)) {
        outbox.add(Optional.of(Records.bytes(new Message(call.id, method, params))));
      }
      long deadline = System.nanoTime() + limit.toNanos();
      while (!awaitAny(
          Math.min(SECONDS.toNanos(PING_AFTER_SECONDS), deadline - System.nanoTime()), outcomes)) {
        if (!method.equals("ping")
            && Optional.ofNullable(checkpoint).filter(Checkpoint::waitsForPerson).isPresent()) {
          deadline = System.nanoTime() + limit.toNanos();
        }
        if (System.nanoTime() >= deadline) {
          throw giveUp();
        }
        if (!method.matches("ping|start|schemas")) {
          await("ping", NOTHING, PING_LIMIT, stops);
        }
      }
      return Optional.ofNullable(call.reply.getNow(null));
    }
  }

  private Answer answerIn(Optional<JsonNode> reply, String method) {
    if (reply.isEmpty()) {
      throw new ToolError(
          ToolError.Code.BROWSER_FAILED,
          "the browser ended during the call, so the action may have run. The next call starts a new one; if that fails too, run: secure-browser status");
    }
    if (reply.get().has("error")) {
      String message = reply.get().path("error").asText();
      throw method.equals("start") ? engine.startFailure(message) : DriverErrors.of(message);
    }
    return new Answer(reply.get().path("result"));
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
      for (Optional<byte[]> line = outbox.take(); line.isPresent(); line = outbox.take()) {
        out.write(line.get());
        out.write('\n');
        out.flush();
      }
    } catch (IOException | InterruptedException driverGone) {
      // The reading thread meets the end of its output next.
    }
  }

  // Anything else is a reply for which nobody waits.
  private void hear(JsonNode message) {
    Checkpoint judge = checkpoint;
    if (judge != null && message.has("traffic")) {
      judge.hear(message.path("traffic"));
    }
  }

  private void read() {
    try {
      calls.readReplies(process.getInputStream(), MAX_REPLY_BYTES, this::hear);
    } catch (IOException | Failure unreadable) {
      ToolError error = ToolError.withheld("it is too large or too deeply nested to check");
      calls.answerAll(Trees.object().put("error", Failure.describe(error)));
    } finally {
      close();
    }
  }
}
