package securebrowser.gate.browser;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.Threads;
import securebrowser.config.json.Trees;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.traffic.Checkpoint;
import securebrowser.mcp.PendingCalls;

/** One session's line to a driver. Any thread may call; one of its own reads what comes back. */
public final class Driver implements AutoCloseable {
  /** The parameters of a method that takes none. */
  public static final Object NOTHING = Messages.NONE;

  private static final int MAX_BACKLOG_BYTES = 128 << 20;
  private static final long PING_AFTER_SECONDS = 3;
  private static final Duration HANG_LIMIT = Duration.ofSeconds(15);

  /** Parameters that raw bytes follow. The array must stay as it is until the call returns. */
  public static final class WithBytes {
    private final Object params;
    private final byte[] bytes;

    public WithBytes(Object params, byte[] bytes) {
      this.params = params;
      this.bytes = bytes;
    }
  }

  private record Message(long id, String method, Object params) {}

  private record Hung(boolean current) {}

  private final DriverProcess process;
  private final int number;
  private final Engine engine;
  private final PendingCalls calls = new PendingCalls();
  private final BlockingQueue<DriverFrame> inbox = new LinkedBlockingQueue<>();
  private final AtomicLong backlog = new AtomicLong();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private final CompletableFuture<ToolError> interrupted = new CompletableFuture<>();
  private volatile @Nullable Checkpoint checkpoint;
  private volatile Consumer<List<PageText>> onAuthorized = origins -> {};
  private volatile Consumer<HeldResponse> onHeldResponse = response -> {};
  private volatile Runnable onResponse = () -> {};
  private volatile boolean hung;
  private volatile boolean lost;

  Driver(DriverProcess process, int number, Engine engine) {
    this.process = process;
    this.number = number;
    this.engine = engine;
    Threads.start("driver-line", this::read);
  }

  /** The descriptions of the official tools, from a driver that starts no browser. */
  public static JsonNode schemas(Engine engine) {
    DriverProcess own = new DriverProcess(engine);
    try (Driver driver = own.openLine()) {
      return driver.callLast("schemas", NOTHING, Duration.ofSeconds(30)).as(JsonNode.class);
    } finally {
      own.end();
      own.awaitExit();
    }
  }

  Answer call(String method, Object params, Duration limit) {
    return call(method, params, limit, new CompletableFuture<>());
  }

  /** At the deadline the tabs that hang are closed, and if that does not help, the line. */
  Answer call(String method, Object params, Duration limit, CompletableFuture<Boolean> cancelled) {
    try (PendingCalls.Call call = calls.open()) {
      if (!cancelled.isDone() && !interrupted.isDone()) {
        send(call.id, method, params);
      }
      boolean late = !await(call, limit, cancelled, interrupted);
      boolean closedBusyTabs = late && closeHung(false);
      // With no tab busy, a reply that has come by now only waited behind another session's events.
      late = late && (closedBusyTabs || !call.reply.isDone());
      // An action can also wait for ever on a page that answers, as a script does for a promise.
      boolean closed = closedBusyTabs || (late && isAction(method) && closeHung(true));
      if (late && !(closed && await(call, HANG_LIMIT, interrupted))) {
        throw giveUp();
      }
      if (cancelled.isDone()) {
        throw ToolError.cancelled();
      }
      if (interrupted.isDone()) {
        throw interrupted.join();
      }
      // The page that an action's result came from can no longer be checked for secrets.
      if (late && (isAction(method) || call.reply.getNow(Trees.object()).has("error"))) {
        throw hungTab();
      }
      return answerTo(call, method);
    }
  }

  /** Before the browser has a page. */
  void reportTo(Checkpoint judge) {
    checkpoint = judge;
  }

  /**
   * Each runs on this line's thread, and so must not call the driver.
   *
   * @param authorized takes the origins that have sent an Authorization header, whenever they grow
   * @param held takes a response that waits on its way to the agent's script
   * @param responded runs at the first response since the logins were last read
   */
  void listen(
      Consumer<List<PageText>> authorized, Consumer<HeldResponse> held, Runnable responded) {
    onHeldResponse = held;
    onAuthorized = authorized;
    onResponse = responded;
  }

  /** Sends a call, and does not wait for its reply. */
  void tell(String method, Object params) {
    send(0, method, params);
  }

  /** A call whose failure or lateness has no consequence: it is then just empty. */
  Optional<Answer> peek(String method, Object params, Duration limit) {
    try (PendingCalls.Call call = calls.open()) {
      send(call.id, method, params);
      awaitAny(limit.toNanos(), call.reply, ended, interrupted);
      return Optional.ofNullable(call.reply.getNow(null))
          .filter(reply -> !reply.has("error"))
          .map(reply -> new Answer(reply.path("result")));
    }
  }

  /** A call that an interruption lets through, to save what can be saved. */
  Answer callLast(String method, Object params, Duration limit) {
    try (PendingCalls.Call call = calls.open()) {
      send(call.id, method, params);
      if (!await(call, limit)) {
        throw giveUp();
      }
      return answerTo(call, method);
    }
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

  /** Whether it was closed because one of its pages hung. */
  boolean wasHung() {
    return hung;
  }

  /** Whether it was not the session that ended it. */
  boolean wasLost() {
    return lost;
  }

  /** Closes the current tab, which hangs, and returns the error for the call that found out. */
  ToolError giveUpTab() {
    return closeHung(true) ? hungTab() : giveUp();
  }

  /** For a browser that has failed to start this session, and would fail the next too. */
  void retireBrowser() {
    process.retire();
  }

  /** Runs once the line is closed. */
  void whenClosed(Runnable work) {
    var unused = ended.thenRun(work);
  }

  /** Runs once the line is closed, and the browser has none of its contexts any more. */
  void whenGone(Runnable work) {
    var unused = gone.thenRun(work);
  }

  /** Closes the session's contexts. It does not wait for that. */
  @Override
  public void close() {
    if (ended.complete(true)) {
      Optional.ofNullable(checkpoint).ifPresent(Checkpoint::close);
      inbox.add(DriverFrame.empty(number));
      var unused = process.closeLine(number).thenRun(() -> gone.complete(true));
    }
  }

  /** From the reader that all lines share, so it never waits. */
  void receive(DriverFrame frame) {
    boolean fits = backlog.addAndGet(frame.size()) <= MAX_BACKLOG_BYTES;
    inbox.add(fits || frame.isEmpty() ? frame : DriverFrame.unreadable(number));
  }

  private void send(long id, String method, Object params) {
    WithBytes all = params instanceof WithBytes it ? it : new WithBytes(params, DriverFrame.NONE);
    byte[] json = Records.bytes(new Message(id, method, all.params));
    process.send(new DriverFrame(number, json, all.bytes));
  }

  /** Returns false at the deadline, and true once there is a reply, an end or one of the stops. */
  private boolean await(PendingCalls.Call call, Duration limit, CompletableFuture<?>... stops) {
    CompletableFuture<?>[] outcomes =
        Stream.concat(Stream.of(call.reply, ended), Stream.of(stops))
            .toArray(CompletableFuture<?>[]::new);
    long deadline = System.nanoTime() + limit.toNanos();
    while (!awaitAny(
        Math.min(SECONDS.toNanos(PING_AFTER_SECONDS), deadline - System.nanoTime()), outcomes)) {
      process.ping();
      if (Optional.ofNullable(checkpoint).filter(Checkpoint::waitsForPerson).isPresent()) {
        deadline = System.nanoTime() + limit.toNanos();
      }
      if (System.nanoTime() >= deadline) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAction(String method) {
    return method.matches("tool|act|read");
  }

  private boolean closeHung(boolean current) {
    return peek("closeHung", new Hung(current), HANG_LIMIT)
        .filter(closed -> closed.as(Integer.class) > 0)
        .isPresent();
  }

  private static ToolError hungTab() {
    return new ToolError(
        ToolError.Code.BROWSER_FAILED,
        "a page stopped answering, so its tab was closed, and the action may have run. A blank tab has its place, and the other tabs are as they were");
  }

  private ToolError giveUp() {
    hung = !ended.isDone();
    close();
    return new ToolError(
        ToolError.Code.BROWSER_FAILED,
        "the browser or the page stopped answering and was ended, so the action may have run. The next call starts a new one, signed in");
  }

  private Answer answerTo(PendingCalls.Call call, String method) {
    JsonNode reply = call.reply.getNow(null);
    if (reply == null) {
      throw new ToolError(
          ToolError.Code.BROWSER_FAILED,
          "the browser ended during the call, so the action may have run. The next call starts a new one; if that fails too, run: secure-browser status");
    }
    if (reply.has("error")) {
      String message = reply.path("error").asText();
      throw method.equals("start") ? engine.startFailure(message) : DriverErrors.of(message);
    }
    return new Answer(reply.path("result"));
  }

  private static boolean awaitAny(long nanos, CompletableFuture<?>... futures) {
    try {
      CompletableFuture.anyOf(futures).get(nanos, TimeUnit.NANOSECONDS);
      return true;
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      return false;
    }
  }

  private void read() {
    try {
      for (DriverFrame frame = inbox.take(); !frame.isEmpty(); frame = inbox.take()) {
        hear(Trees.parse(frame.json), frame.bytes);
        backlog.addAndGet(-frame.size());
      }
    } catch (Failure | InterruptedException | OutOfMemoryError unreadable) {
      ToolError error = ToolError.withheld("it is too large or too deeply nested to check");
      calls.answerAll(Trees.object().put("error", Failure.describe(error)));
    } finally {
      lost = !ended.isDone();
      close();
      inbox.clear();
    }
  }

  private void hear(JsonNode message, byte[] bytes) {
    if (message.has("traffic")) {
      Optional.ofNullable(checkpoint).ifPresent(judge -> judge.hear(message.path("traffic")));
    } else if (message.has("authorized")) {
      onAuthorized.accept(new Answer(message.path("authorized")).listOf(PageText.class));
    } else if (message.has("response")) {
      onHeldResponse.accept(Records.read(message.path("response"), HeldResponse.class));
    } else if (message.has("responded")) {
      onResponse.run();
    } else if (message instanceof ObjectNode reply) {
      calls.deliver(bytes.length == 0 ? reply : reply.put("result", bytes));
    }
  }
}
