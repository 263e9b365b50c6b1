package securebrowser.gate.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.config.Config;
import securebrowser.browser.Profile;
import securebrowser.common.json.Json;
import securebrowser.mcp.ToolCall;
import securebrowser.gate.exchange.Exchange;
import securebrowser.keeper.Audit;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.AgentBrowser;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.policy.ToolPolicy;
import securebrowser.gate.reply.Changes;
import securebrowser.gate.reply.Notes;
import securebrowser.gate.reply.Reply;

/**
 * One call on its way: its checked arguments, the browser, and the look at the page that ends it.
 */
public final class Call {
  private static final long MAX_WAIT_SECONDS = 600;

  /** What lasts from one call to the next. */
  public record Context(
      Config config, AgentBrowser session, Exchange exchange, Changes changes, Audit audit) {}

  final Context context;
  final Profile profile;
  final ToolPolicy.Rule rule;
  final ToolCall request;
  final Json arguments;
  private final List<String> refusals = new ArrayList<>();
  private @Nullable Driver server;
  private PageReport seen = new PageReport(Json.MISSING);

  /** The arguments of {@code request} have passed the tool's schema. */
  public Call(Context context, Profile profile, ToolPolicy.Rule rule, ToolCall request) {
    this.context = context;
    this.profile = profile;
    this.rule = rule;
    this.request = request;
    this.arguments = request.arguments().copy();
  }

  /** Runs the tool. A failure becomes a reply too, masked with what the page holds by then. */
  public Reply run() {
    try {
      return Tools.run(this);
    } catch (Failure e) {
      ToolError error = ToolError.of(e);
      if (server == null
          || error.code() == ToolError.Code.BROWSER_FAILED
          || error.code() == ToolError.Code.CANCELLED) {
        return reply().error(error);
      }
      try {
        if (error.code() == ToolError.Code.TIMEOUT && arguments.has("url")) {
          ask("stop", Json.object());
        }
        Reply reply = look(false, Json.MISSING);
        return reply.error(
            error.code() == ToolError.Code.NAVIGATION && !refusals.isEmpty()
                ? new ToolError(ToolError.Code.REFUSED, refusals.get(0))
                : error);
      } catch (Failure unchecked) {
        return reply().error(ToolError.withheld("the page could not be checked for secrets"));
      }
    }
  }

  Json ask(String method, Json params) {
    long waits =
        Math.min(
            MAX_WAIT_SECONDS,
            Math.max(0, arguments.get("time").asLong(0)) + arguments.get("timeout").asLong(0));
    return server()
        .call(method, params, context.session().limit().plusSeconds(waits), request.cancelled());
  }

  /** Runs the official tool of this call's name. */
  Json upstream(Json args) {
    return ask("tool", Json.object().put("name", rule.name()).put("args", args));
  }

  Driver server() {
    if (server == null) {
      server = context.session().open(profile);
    }
    return server;
  }

  /** A reply that needs no browser. */
  Reply reply() {
    return new Reply(context.session().masker(), context.exchange(), request.structured());
  }

  /** The usual end of a call: an action waits for the page, and shows what changed. */
  Reply finish() {
    Reply reply =
        look(rule.acts(), rule.acts() && !request.structured() ? Json.object() : Json.MISSING);
    if (seen.json().has("nodes")) {
      reply.changes(context.changes(), seen);
    }
    return reply;
  }

  /** Looks at the page. What was read before this may go into the reply, which can now mask it. */
  Reply look(boolean settle, Json snapshot) {
    return look(Json.object().put("settle", settle).put("snapshot", snapshot), reply());
  }

  void lookAgain(Reply reply) {
    look(Json.object(), reply);
  }

  private Reply look(Json wanted, Reply reply) {
    AgentBrowser session = context.session();
    seen = session.observe(server(), wanted, request.cancelled());
    reply.renew(session.masker());
    reply.page(seen);
    for (String refusal : Notes.refusals(seen, session.setup())) {
      context
          .audit()
          .record(
              "refused",
              Json.object().put("tool", rule.name()).put("reason", reply.masker().text(refusal)));
      refusals.add(refusal);
      reply.note(refusal);
    }
    Stream.concat(session.takeNotes().stream(), Notes.about(seen, session.setup()).stream())
        .forEach(reply::note);
    for (Json download : seen.json().get("downloads").get("finished").items()) {
      try {
        Transfers.deliver(this, download, reply, 0);
      } catch (ToolError e) {
        reply.note("Download " + download.get("name").asString("") + ": " + Failure.describe(e));
      }
    }
    return reply;
  }

  PageReport seen() {
    return seen;
  }

  /** The origin that the call ended on, for the audit trail. */
  public Optional<Origin> origin() {
    return Origin.ofUrl(seen.url());
  }
}
