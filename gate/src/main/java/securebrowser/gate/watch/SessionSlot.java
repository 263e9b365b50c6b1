package securebrowser.gate.watch;

import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.config.Layout;
import securebrowser.gate.policy.ToolError;

/**
 * A session's place among its profile's {@code max_sessions}. A session without one lists its
 * tools, and runs no call. Once taken, a place is held until the session ends.
 */
public final class SessionSlot {
  /** Says who holds the places. It names no session of another caller's. */
  static final class AllTaken extends Failure {
    private static final long serialVersionUID = 1;
    private static final int MAX_NAMED = 64;

    AllTaken(RunningSession refused, int maxSessions, List<RunningSession> holders) {
      super(
          ("the profile %s has no free place, since max_sessions is %d. The places are held by %s."
                  + " Try again when one has ended. A person can end one with: sudo secure-browser"
                  + " watch, or raise max_sessions")
              .formatted(refused.profile(), maxSessions, describe(holders, refused.caller())));
    }

    private static String describe(List<RunningSession> holders, String caller) {
      List<String> named =
          holders.stream()
              .filter(holder -> holder.caller().equals(caller))
              .sorted(Comparator.comparing(RunningSession::since))
              .limit(MAX_NAMED)
              .map(AllTaken::describe)
              .toList();
      int more = holders.size() - named.size();
      return named.isEmpty()
          ? "sessions of other callers"
          : String.join(", ", named) + (more > 0 ? " and " + more + " more" : "");
    }

    private static String describe(RunningSession holder) {
      return "session %s (user %s%s, since %s)"
          .formatted(
              holder.session(),
              holder.caller(),
              holder.task().map(name -> ", task " + name).orElse(""),
              holder.since());
    }
  }

  private final Layout layout;
  private final RunningSession session;
  private @Nullable Closeable held;
  private boolean left;

  public SessionSlot(Layout layout, RunningSession session) {
    this.layout = layout;
    this.session = session;
  }

  /** Returns whether the session now has a place. If not, its first call tries again. */
  public boolean tryToTake(int maxSessions) {
    try {
      take(maxSessions);
      return true;
    } catch (Failure noPlace) {
      return false;
    }
  }

  /** Takes a place unless this session has one, or else fails the call. */
  public void require(int maxSessions) {
    try {
      take(maxSessions);
    } catch (AllTaken full) {
      throw ToolError.of(full).as(ToolError.Code.REFUSED);
    } catch (Failure e) {
      throw ToolError.of(e);
    }
  }

  /** For good. */
  public synchronized void leave() throws IOException {
    left = true;
    if (held != null) {
      held.close();
      held = null;
    }
  }

  private synchronized void take(int maxSessions) {
    if (held == null && !left) {
      held = session.register(layout, maxSessions);
    }
  }
}
