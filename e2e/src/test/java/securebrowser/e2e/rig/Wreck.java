package securebrowser.e2e.rig;

/**
 * The system on which tests cause faults. One test has it at a time, so all on it is that test's.
 */
public final class Wreck {
  /** The name for {@code @ResourceLock}. */
  public static final String LOCK = "wreck";

  private static Machine machine;

  private Wreck() {}

  public static synchronized Machine machine() {
    if (machine == null) {
      machine = Machine.installed();
    }
    return machine;
  }

  /** Waits until no process of the product's users is left, and no temporary directory. */
  public static void requireNothingLeft() {
    try {
      Machine.eventually("nothing is left", () -> leftovers().isEmpty());
    } catch (AssertionError e) {
      String left = leftovers();
      machine()
          .root(
              "kill -KILL $(pgrep -u pwagent,pwlogin,pwgate,pwbrowser); rm -rf /tmp/secure-browser.*");
      throw new AssertionError("left behind:\n" + left, e);
    }
  }

  private static String leftovers() {
    return machine()
        .root(
            "ps -o user,pid,ppid,stat,args:120 --no-headers -U pwagent,pwlogin,pwgate,pwbrowser,dev; ls -d /tmp/secure-browser.*")
        .out();
  }
}
