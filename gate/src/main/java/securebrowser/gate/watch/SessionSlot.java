package securebrowser.gate.watch;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.config.Layout;
import securebrowser.gate.policy.ToolError;

/**
 * A session's place among its profile's {@code max_sessions}. A gate without one lists its tools,
 * and runs no call. Once taken, a place is held until the process ends, or a person ends the
 * session.
 */
public final class SessionSlot {
  /** Says who holds the places. */
  static final class AllTaken extends Failure {
    private static final long serialVersionUID = 1;
    private static final int MAX_NAMED = 64;

    AllTaken(ProfileName profile, int maxSessions, List<RunningGate> holders) {
      super(
          ("the profile %s has no free place, since max_sessions is %d. The places are held by %s%s."
                  + " Try again when one has ended. A person can end one with: sudo secure-browser"
                  + " watch, or raise max_sessions")
              .formatted(
                  profile,
                  maxSessions,
                  holders.stream()
                      .sorted(Comparator.comparing(RunningGate::pid))
                      .limit(MAX_NAMED)
                      .map(AllTaken::describe)
                      .collect(joining(", ")),
                  holders.size() > MAX_NAMED
                      ? " and " + (holders.size() - MAX_NAMED) + " more"
                      : ""));
    }

    private static String describe(RunningGate gate) {
      return "session %s (user %s%s, since %s)"
          .formatted(
              gate.session(),
              gate.caller(),
              gate.task().map(name -> ", task " + name).orElse(""),
              gate.since());
    }
  }

  private final Layout layout;
  private final RunningGate gate;
  private @Nullable FileChannel held;

  public SessionSlot(Layout layout, RunningGate gate) {
    this.layout = layout;
    this.gate = gate;
  }

  public Path watchSocket() {
    return gate.socket(layout);
  }

  /** Takes a place if one is free. */
  public void tryToTake(int maxSessions) throws IOException {
    try {
      take(maxSessions);
    } catch (AllTaken full) {
      // The first call tries again, and can tell the agent.
    }
  }

  /** Takes a place unless this session has one, or else fails the call. */
  public void require(int maxSessions) {
    try {
      take(maxSessions);
    } catch (AllTaken full) {
      throw ToolError.of(full).as(ToolError.Code.REFUSED);
    } catch (IOException | Failure e) {
      throw ToolError.of(e);
    }
  }

  public synchronized boolean isHeld() {
    return held != null;
  }

  synchronized void leave() throws IOException {
    if (held != null) {
      held.close();
    }
  }

  private synchronized void take(int maxSessions) throws IOException {
    if (held == null) {
      held = gate.register(layout, maxSessions);
    }
  }
}
