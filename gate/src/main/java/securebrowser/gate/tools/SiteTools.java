package securebrowser.gate.tools;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.SiteName;
import securebrowser.common.config.Site;
import securebrowser.common.json.Records;
import securebrowser.common.request.Messages;
import securebrowser.common.request.Request;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;

/** Sign-in for an agent that has no shell. The keeper runs it, as it runs any other. */
final class SiteTools {
  private static final long POLL_MILLIS = 50;

  private record Login(String site) {}

  private SiteTools() {}

  static Reply sites(Call call) {
    return call.reply().value(Records.tree(call.context.keeper().ask(Request.SITES).rows()));
  }

  static Reply login(Call call, CheckedArguments arguments) {
    Site site = call.context.config().site(new SiteName(arguments.as(Login.class).site()));
    if (!site.profile().equals(call.profile.name())) {
      throw new ToolError(
          ToolError.Code.REFUSED,
          "%s is not a site of the profile %s; secure_sites lists those that are"
              .formatted(site.name(), call.profile.name()));
    }
    call.context.keeper().ask(Request.LOGIN, site.name());
    // A failed sign-in can quote the page.
    PageText line =
        PageText.of(
            outcome(call)
                .filter(text -> !text.isEmpty())
                .orElse("the login helper gave no answer; run: secure-browser status"));
    if (!line.test(text -> text.startsWith("OK "))) {
      throw new ToolError(ToolError.Code.FAILED, line);
    }
    return call.reply().text(line);
  }

  // Polled, because a request that waited would keep the gate from hearing of a logout.
  private static Optional<String> outcome(Call call) {
    Keeper keeper = call.context.keeper();
    while (!call.cancelled().isDone()) {
      Messages.Typed result = keeper.ask(Request.LOGIN_RESULT);
      if (result.ended()) {
        return result.line().map(String::strip);
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
    }
    keeper.ask(Request.LOGIN_CANCEL);
    throw ToolError.cancelled();
  }
}
