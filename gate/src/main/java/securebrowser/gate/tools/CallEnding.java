package securebrowser.gate.tools;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.ReportOptions;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Notes;
import securebrowser.gate.reply.Reply;
import securebrowser.mcp.table.Tool;

/** Makes the reply that ends a call. That is a look at the page, after a failure too. */
final class CallEnding {
  // What Playwright reports when a page vanishes under it.
  private static final Set<ToolError.Code> SIGNS_OF_A_CRASH =
      Set.of(
          ToolError.Code.FAILED,
          ToolError.Code.NOT_FOUND,
          ToolError.Code.NAVIGATION,
          ToolError.Code.SCRIPT_ERROR,
          ToolError.Code.TIMEOUT,
          ToolError.Code.UNANSWERED);

  private final Call call;
  CallProgress progress = CallProgress.NOT_DONE;
  boolean hasResult;
  private boolean blind;

  CallEnding(Call call) {
    this.call = call;
  }

  /** The usual end of a call: an action waits for the page, and shows what changed. */
  Reply finish() {
    boolean acts = call.tool.mode == Tool.Mode.ACTS;
    Reply reply = acts ? lookAfterAction() : call.look(ReportOptions.GLANCE);
    if (call.seen().crashed() && (hasResult || !acts) && !listsTabs()) {
      // The page that the result came from can no longer be checked for secrets.
      throw ToolError.crashed();
    }
    if (call.tool == Tool.BROWSER_CONSOLE_MESSAGES) {
      Notes.dropped(call.seen().dropped().messages(), "console messages").ifPresent(reply::note);
    }
    String did = call.request.arguments().path("action").asText(call.request.name());
    call.seen()
        .nodes()
        .ifPresent(nodes -> reply.changes(call.context.changes(), call.seen(), nodes, did));
    call.context
        .changes()
        .takeAliases()
        .ifPresent(refs -> call.browser().tell("alias", Map.of("refs", refs)));
    return reply;
  }

  private boolean listsTabs() {
    return call.tool == Tool.BROWSER_TABS
        || call.request.arguments().path("what").asText().equals("tabs");
  }

  private Reply lookAfterAction() {
    boolean slow = progress == CallProgress.SENT;
    progress = slow ? progress : CallProgress.DONE;
    blind = true;
    Reply reply = call.reply();
    try {
      call.look(
          new ReportOptions(
              true, Optional.of(ReportOptions.Tree.WHOLE).filter(tree -> call.wantsChanges())),
          reply);
    } catch (ToolError e) {
      if (endsTheCall(e)) {
        throw e;
      }
      // The masks need no snapshot, so a page that is too much for one can still be answered for.
      call.look(ReportOptions.GLANCE, reply);
      if (!call.seen().crashed()) {
        reply.note(progress.unseen(e));
      }
    }
    blind = false;
    if ((slow && !call.action.hasWaited()) || call.seen().crashed()) {
      progress.note().ifPresent(reply::note);
    }
    return reply;
  }

  private static boolean endsTheCall(ToolError error) {
    return error.code() == ToolError.Code.BROWSER_FAILED
        || error.code() == ToolError.Code.CANCELLED
        || error.code() == ToolError.Code.NEEDS_APPROVAL;
  }

  Reply failed(ToolError error) {
    if (error.code() == ToolError.Code.NEEDS_APPROVAL
        || (call.cancelled().isDone() && call.action.hasWaited())) {
      return call.reply().error(error);
    }
    if (blind
        && error.code() != ToolError.Code.CANCELLED
        && call.browser().interruption().isEmpty()) {
      return unseen(error);
    }
    Reply reply =
        !call.hasBrowser() || endsTheCall(error) ? call.reply().error(error) : withPage(error);
    progress.note().ifPresent(reply::note);
    return reply;
  }

  /** The action did not fail, so this is an error only where a result or a doubt is left. */
  private Reply unseen(ToolError cause) {
    String words = progress.unseen(cause);
    if (hasResult) {
      return call.reply()
          .error(
              new ToolError(
                  ToolError.Code.WITHHELD,
                  words + " Its result is withheld, because it could not be checked for secrets."));
    }
    if (progress == CallProgress.SENT) {
      return call.reply().error(new ToolError(ToolError.Code.UNANSWERED, words));
    }
    Reply reply = call.reply();
    reply.note(words);
    return reply;
  }

  private Reply withPage(ToolError error) {
    try {
      if (error.code() == ToolError.Code.TIMEOUT && call.navigates) {
        call.ask("stop", Driver.NOTHING);
      }
      // The error of a load says what a note on its request would.
      call.failing = error.code() == ToolError.Code.NAVIGATION;
      Reply reply =
          call.look(
              new ReportOptions(
                  false,
                  Optional.of(ReportOptions.Tree.WHOLE)
                      .filter(any -> ErrorDetails.needRefs(error))));
      if (call.seen().crashed() && SIGNS_OF_A_CRASH.contains(error.code()) && !listsTabs()) {
        return reply.error(ToolError.crashed());
      }
      return reply.error(
          error.code() == ToolError.Code.NAVIGATION && !call.refusals.isEmpty()
              ? new ToolError(ToolError.Code.REFUSED, call.refusals.get(0))
              : ErrorDetails.explain(error, call, call.request.arguments(), reply.masker()));
    } catch (Failure unchecked) {
      return call.reply()
          .error(
              call.browser()
                  .interruption()
                  .or(
                      () ->
                          Stream.of(error, ToolError.of(unchecked))
                              .filter(ToolError::isTooLarge)
                              .findFirst())
                  .orElseGet(
                      () -> ToolError.withheld("the page could not be checked for secrets")));
    }
  }
}
