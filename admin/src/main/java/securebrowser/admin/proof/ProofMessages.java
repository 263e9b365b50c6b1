package securebrowser.admin.proof;

import java.util.Optional;

/** What the caller's process of a demo or a verification tells root, each in {@link LineFormat}. */
public final class ProofMessages {
  /** A {@link Canary} to register. Root answers with an empty line. */
  public static final String SITE = "site";

  /** A text to print. */
  public static final String SAY = "say";

  /** A {@link Problem}, which ends the command. */
  public static final String FAILED = "failed";

  /** The {@link Probe.Row}s, which are the last message. The process stays until its input ends. */
  public static final String DONE = "done";

  private ProofMessages() {}

  /**
   * A site that the process serves. Root chooses its name and its host.
   *
   * @param script whether script can read its session
   * @param guarded whether it gets {@link #RULE}
   */
  public record Canary(boolean script, boolean guarded, int port, String password, String session) {
    public static final String USER = "demo";
    public static final String RULE = "deny POST /delete";

    /** The site's name, and the first label of its host. */
    public static String name(String id, boolean script) {
      return script ? id + "-script" : id;
    }
  }

  /** A failure, with its code if it has one. */
  public record Problem(String text, Optional<String> code) {}
}
