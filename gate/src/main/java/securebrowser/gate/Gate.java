package securebrowser.gate;

import securebrowser.gate.watch.WatchSocket;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Text;
import securebrowser.browser.Profile;
import securebrowser.common.json.Json;
import securebrowser.mcp.RpcError;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.ToolHost;
import securebrowser.common.os.Threads;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.policy.Catalog;
import securebrowser.gate.policy.Schema;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.ToolPolicy;
import securebrowser.gate.reply.Reply;
import securebrowser.gate.tools.Call;

/**
 * The way of every call: policy, schema, audit trail, tool, masked reply.
 *
 * <p>One worker runs the calls. The idle timer, a watcher's hand-back and the shutdown come from
 * other threads, so {@code turn} guards the session.
 */
final class Gate implements ToolHost {
  private final Call.Context context;
  private final ProfileName profileName;
  private final Catalog catalog;
  private final ReentrantLock turn = new ReentrantLock();
  private final WatchSocket watcher;
  private boolean started;
  private long idleAt;

  Gate(Call.Context context, ProfileName profileName, Path watchSocket) {
    this.context = context;
    this.profileName = profileName;
    this.catalog =
        new Catalog(context.config().layout(), () -> Driver.schemas(context.config().layout()));
    this.watcher = new WatchSocket(context, turn, watchSocket);
  }

  @Override
  public Json tools() {
    Json tools = Json.array();
    ToolPolicy.of(context.config().profile(profileName))
        .keySet()
        .forEach(name -> tools.add(catalog.describe(name)));
    return tools;
  }

  @Override
  public Json call(ToolCall request) {
    Profile profile = context.config().profile(profileName);
    ToolPolicy.Rule rule = ToolPolicy.of(profile).get(request.name());
    Json entry =
        Json.object().put("tool", request.name().matches("\\w{1,64}") ? request.name() : "?");
    turn.lock();
    try {
      if (rule == null) {
        throw new RpcError(
            RpcError.INVALID_PARAMS,
            "the tool "
                + Text.quote(request.name())
                + " does not exist or is not allowed in the profile "
                + profileName
                + "; see tools/list");
      }
      Json arguments =
          Schema.rebuild(
              catalog.describe(rule.name()).get("inputSchema"), request.arguments(), rule.name());
      startThreads();
      CompletableFuture<Boolean> stopped = watcher.admit(request.cancelled());
      context.audit().record("call", entry);
      Call call =
          new Call(
              context,
              profile,
              rule,
              new ToolCall(rule.name(), arguments, request.structured(), stopped));
      Reply reply = call.run();
      watcher.requireFree();
      call.origin()
          .ifPresent(origin -> entry.put("origin", reply.masker().text(origin.toString())));
      context.audit().record(reply.outcome(), entry);
      return reply.toJson();
    } catch (RpcError e) {
      context
          .audit()
          .record(
              "refused",
              entry.put("reason", rule == null ? "tool not allowed" : "unknown argument"));
      throw e;
    } catch (ToolError e) {
      Reply reply =
          new Reply(context.session().masker(), context.exchange(), request.structured()).error(e);
      context.audit().record(reply.outcome(), entry);
      return reply.toJson();
    } finally {
      idleAt = System.nanoTime() + profile.browser().idle().toNanos();
      turn.unlock();
    }
  }

  @Override
  public void refused(RpcError error) {
    try {
      context
          .audit()
          .record(
              "refused", Json.object().put("reason", "malformed message, error " + error.code()));
    } catch (Failure e) {
      System.err.println(Failure.describe(e));
    }
  }

  /** Saves the session, unless a call still holds it, and ends every child. */
  void shutDown() {
    try {
      if (turn.tryLock(300, MILLISECONDS)) {
        context.session().close();
      }
    } catch (InterruptedException e) {
      // The children are ended all the same.
    }
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
  }

  // Not before the first call: a gate that only lists its tools should cost next to nothing.
  private void startThreads() {
    if (!started) {
      started = true;
      watcher.listen();
      Threads.start(
          "idle",
          () -> {
            while (true) {
              LockSupport.parkNanos(SECONDS.toNanos(1));
              closeIfIdle();
            }
          });
    }
  }

  private void closeIfIdle() {
    turn.lock();
    try {
      if (context.session().running().isPresent() && !watcher.isTaken()) {
        // An agent that makes no call must not keep a login or a permission that has been
        // withdrawn.
        context.session().refresh(context.config().profile(profileName));
        if (System.nanoTime() > idleAt) {
          context.session().close();
        }
      }
    } catch (Failure brokenSettings) {
      context.session().close();
    } finally {
      turn.unlock();
    }
  }
}
