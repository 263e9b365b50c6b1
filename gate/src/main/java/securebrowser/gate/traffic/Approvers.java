package securebrowser.gate.traffic;

import java.io.IOException;
import java.nio.channels.FileChannel;
import securebrowser.common.SafeFiles;
import securebrowser.config.Layout;

/**
 * Whether a person has {@code approve} open. Each one locks a byte of a file in the gate user's
 * private directory, so the kernel says who is still there.
 */
public final class Approvers {
  private Approvers() {}

  /** This process counts as attached while the channel is open. */
  public static FileChannel attach(Layout layout) throws IOException {
    FileChannel channel = open(layout);
    channel.lock(ProcessHandle.current().pid(), 1, false);
    return channel;
  }

  public static synchronized boolean areAttached(Layout layout) {
    try (FileChannel probe = open(layout)) {
      return probe.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (IOException e) {
      return false;
    }
  }

  private static FileChannel open(Layout layout) throws IOException {
    return SafeFiles.openPrivate(layout.gateHome().resolve("approvers.lock"));
  }
}
