package securebrowser.gate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.Threads;
import securebrowser.config.Config;
import securebrowser.config.Layout;
import securebrowser.config.UserJson;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.AgentBrowser;
import securebrowser.gate.browser.BrowserPool;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.Engine;
import securebrowser.gate.browser.Plans;
import securebrowser.gate.exchange.Exchange;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.policy.Catalog;
import securebrowser.gate.policy.Schema;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.ToolPolicy;
import securebrowser.gate.reply.Changes;
import securebrowser.gate.reply.Reply;
import securebrowser.gate.tools.Call;
import securebrowser.gate.watch.RunningGate;
import securebrowser.gate.watch.SessionSlot;
import securebrowser.gate.watch.TakeOver;
import securebrowser.gate.watch.WatchSocket;
import securebrowser.mcp.Protocol;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.StdioServer;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolHost;
import securebrowser.mcp.ToolResult;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.mcp.table.Tool;

/**
 * The way of every call: policy, schema, audit trail, tool, masked reply.
 *
 * <p>One worker runs the calls. The idle timer, a watcher's hand-back and the shutdown come from
 * other threads, so {@code turn} guards the browser. What must hold whatever a call is doing is
 * watched from two threads that never wait for the turn: one asks the keeper and the settings, and
 * the other asks the browser, which may hang.
 */
final class Gate implements ToolHost {
  // A logout must reach the browser within two seconds.
  private static final long WATCH_MILLIS = 400;

  private final Call.Context context;
  private final ProfileName profileName;
  private final Engine engine;
  private final SessionSlot place;
  private final int maxSessionsAtStart;
  private final Plans plans;
  private final Catalog catalog;
  private final ReentrantLock turn = new ReentrantLock();
  private final TakeOver takeOver;
  private final WatchSocket watcher;
  private volatile boolean toldOfEnd;
  private boolean started;
  private long idleAt;

  Gate(
      Config config,
      Profile profile,
      Keeper keeper,
      Engine engine,
      RunningGate self,
      boolean throwaway) {
    this.engine = engine;
    this.place = new SessionSlot(config.layout(), self);
    this.maxSessionsAtStart = profile.browser().maxSessions();
    this.profileName = profile.name();
    this.plans = new Plans(config, profile, keeper, engine);
    this.context =
        new Call.Context(
            config,
            keeper,
            new AgentBrowser(config, plans, keeper, engine, new BrowserPool(), throwaway),
            Exchange.of(config.layout(), self.caller(), self.task()),
            new Changes());
    this.catalog = catalog(config.layout(), engine);
    this.takeOver = new TakeOver(context, turn, place);
    this.watcher = new WatchSocket(context.browser(), takeOver, place.watchSocket());
  }

  static Catalog catalog(Layout layout, Engine engine) {
    return new Catalog(layout, () -> Driver.schemas(engine));
  }

  @Override
  public ArrayNode tools() {
    ArrayNode tools = Trees.array();
    ToolPolicy.of(Profiles.load(context.config(), profileName))
        .values()
        .forEach(tool -> tools.add(catalog.describe(tool)));
    return tools;
  }

  @Override
  public ToolResult call(ToolCall request) {
    Profile profile = plans.profile();
    try {
      place.require(profile.browser().maxSessions());
    } catch (ToolError noPlace) {
      return context.reply(request.structured()).error(noPlace).toResult();
    }
    Keeper keeper = context.keeper();
    keeper.wake();
    Tool tool = ToolPolicy.of(profile).get(request.name());
    String name = request.name().matches("\\w{1,64}") ? request.name() : "?";
    turn.lock();
    try {
      if (tool == null) {
        String nearest = UserJson.nearest(request.name(), ToolPolicy.of(profile).keySet());
        CodedMessage refusal =
            CodedMessage.Code.TOOL_NOT_ALLOWED.with(request.name(), profileName, nearest);
        throw new RpcError(
            RpcError.INVALID_PARAMS,
            refusal.text(),
            request.structured() ? Records.tree(refusal) : MissingNode.getInstance());
      }
      return run(request, profile, tool);
    } catch (RpcError e) {
      keeper.recordRefusal(
          Optional.of(name), tool == null ? "tool not allowed" : "unknown argument");
      throw e;
    } catch (ToolError e) {
      if (e.code() == ToolError.Code.ENDED) {
        context.browser().close();
        toldOfEnd = true;
      }
      return recorded(request, context.reply(request.structured()).error(e), Map.of("tool", name));
    } finally {
      idleAt = System.nanoTime() + profile.browser().idle().toNanos();
      turn.unlock();
    }
  }

  @Override
  public String instructions() {
    return Protocol.instructions(profileName.isAnonymous());
  }

  @Override
  public void greeted(String client) {
    watcher.nameClient(client);
  }

  @Override
  public void answered() {
    if (toldOfEnd) {
      // For a call that was already on its way, and gets no reply of this kind.
      System.err.println("secure-browser: " + Failure.describe(ToolError.ended()));
      Threads.start("exit", () -> System.exit(0));
    }
  }

  /** Serves one client on standard input and output, until that input ends. */
  void serve() throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::shutDown));
    // A session that has a place can be watched, and ended, before its first call.
    place.tryToTake(maxSessionsAtStart);
    if (place.isHeld()) {
      watcher.listen();
    }
    new StdioServer(this, GateMain.standardOutput()).serve(System.in);
  }

  @Override
  public void refused(RpcError error) {
    try {
      context.keeper().recordRefusal(Optional.empty(), "malformed message, error " + error.code());
    } catch (Failure e) {
      System.err.println(Failure.describe(e));
    }
  }

  /** Saves the session, unless a call still holds it, and ends every child. */
  private void shutDown() {
    try {
      if (turn.tryLock(300, MILLISECONDS)) {
        context.browser().close();
      }
    } catch (InterruptedException e) {
      // The children are ended all the same.
    }
    context.browser().traffic().close();
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
  }

  private ToolResult run(ToolCall request, Profile profile, Tool tool) {
    ObjectNode arguments =
        Schema.rebuild(
            catalog.describe(tool).path("inputSchema"), request.arguments(), request.name());
    engine.requireAble(request.name(), arguments);
    takeOver.requireFree();
    // Node and the keeper start while this thread loads the mapper for its first request.
    if (tool.mode != Tool.Mode.ASIDE) {
      context.browser().prepare();
    }
    startThreads();
    CompletableFuture<Boolean> stopped =
        takeOver.admit(request.cancelled(), tool.mode == Tool.Mode.ACTS && !arguments.has("url"));
    Instant began = Instant.ofEpochMilli(System.currentTimeMillis());
    context.keeper().record("call", Map.of("tool", request.name()));
    Call call =
        new Call(
            context,
            profile,
            tool,
            new ToolCall(
                request.name(), arguments, request.structured(), request.changes(), stopped));
    Reply reply = call.run();
    // Neither reply reaches the agent, who must still hear of a person's no.
    if (takeOver.isTaken() || request.cancelled().isDone()) {
      context.browser().traffic().retell();
    }
    takeOver.requireUninterrupted();
    return recorded(request, reply, call.facts(began, reply.masker()));
  }

  private ToolResult recorded(ToolCall request, Reply reply, Map<String, String> facts) {
    if (!request.cancelled().isDone()) {
      context
          .browser()
          .traffic()
          .takeNotes()
          .forEach(note -> reply.note(reply.masker().text(note)));
    }
    try {
      context.keeper().record(reply.outcome(), facts);
    } catch (Failure e) {
      // The call is in the trail and has run, so an error would have the agent repeat it.
      reply.note("This result is not in the audit trail: " + Failure.describe(e));
    }
    return reply.toResult();
  }

  // Not before the first call: a gate that only lists its tools should cost next to nothing.
  private void startThreads() {
    if (!started) {
      started = true;
      watcher.listen();
      repeat("withdrawals", this::supervise);
      repeat("scripts", context.browser()::checkScripts);
    }
  }

  private void supervise() {
    context.browser().traffic().holds().review();
    context.browser().enforce();
    if (turn.tryLock()) {
      try {
        takeOver.review();
        closeIfOutdatedOrIdle();
      } finally {
        turn.unlock();
      }
    }
  }

  private void closeIfOutdatedOrIdle() {
    // A person keeps the browser unless it has been cut off.
    if (takeOver.isTaken() && context.browser().running().isPresent()) {
      idleAt =
          System.nanoTime()
              + context.browser().browser().plan().profile().browser().idle().toNanos();
      return;
    }
    try {
      context.browser().refresh();
      if (System.nanoTime() > idleAt && context.browser().traffic().holds().numbers().isEmpty()) {
        context.browser().close();
      }
    } catch (Failure brokenSettings) {
      context.browser().close();
    }
  }

  private static void repeat(String name, Runnable work) {
    Threads.start(
        name,
        () -> {
          while (true) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(WATCH_MILLIS));
            try {
              work.run();
            } catch (RuntimeException | OutOfMemoryError e) {
              // The watch must outlive any one failure, and cannot print: the client may block
              // stderr.
            }
          }
        });
  }
}
