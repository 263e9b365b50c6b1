package securebrowser.gate.tools;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.Messages;
import securebrowser.common.Records;
import securebrowser.common.Request;
import securebrowser.common.SavedLogins;
import securebrowser.common.SiteName;
import securebrowser.gate.keeper.Keeper;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;
import securebrowser.settings.Config;
import securebrowser.settings.Site;
import securebrowser.settings.SiteRow;

/** Sign-in for an agent that has no shell. The keeper runs it, as it runs any other. */
final class SiteTools {
  private static final long POLL_MILLIS = 50;

  private record Login(String site) {}

  private SiteTools() {}

  static Reply sites(Call call) {
    Config.Sites sites = call.context.config().sites();
    SavedLogins logins = call.context.keeper().ask(Request.LOAD);
    List<SiteRow> rows =
        SiteRow.list(
            sites.of(call.profile.name()),
            sites.broken(),
            own -> logins,
            SiteRow.Notes.NONE,
            Instant.now());
    return call.reply().value(Records.tree(rows));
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
