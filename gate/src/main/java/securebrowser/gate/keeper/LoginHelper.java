package securebrowser.gate.keeper;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.SiteName;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;

/** Has the keeper run the login helper. */
public record LoginHelper(Keeper keeper) {
  private static final long POLL_MILLIS = 50;

  /**
   * Returns the helper's line, which can quote a page. It is polled for, because a request that
   * waited would keep the gate from hearing of a logout.
   */
  public PageText run(
      Request<SiteName, Messages.None> kind, SiteName site, CompletableFuture<Boolean> cancelled) {
    keeper.ask(kind, site);
    while (!cancelled.isDone()) {
      Messages.Typed result = keeper.ask(Request.LOGIN_RESULT);
      if (result.ended()) {
        return PageText.of(
            result
                .line()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .orElse("the login helper gave no answer; run: secure-browser status"));
      }
      LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
    }
    keeper.ask(Request.LOGIN_CANCEL);
    throw ToolError.cancelled();
  }

  public static boolean isOk(PageText line) {
    return line.startsWith("OK ");
  }

  public static boolean needsPerson(PageText line) {
    return line.startsWith("NEEDS-HUMAN ");
  }
}
