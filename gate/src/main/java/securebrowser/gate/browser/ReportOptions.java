package securebrowser.gate.browser;

import java.util.Optional;

/**
 * What a call wants of a {@link PageReport}.
 *
 * @param settle whether to wait for what an action set in motion
 */
public record ReportOptions(boolean settle, Optional<Tree> snapshot) {
  public static final ReportOptions GLANCE = new ReportOptions(false, Optional.empty());

  /** The accessibility tree of the page, and of a target in it. */
  public record Tree(Optional<String> target, boolean boxes, boolean detailed) {
    public static final Tree WHOLE = new Tree(Optional.empty(), false, false);
  }
}
