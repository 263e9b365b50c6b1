package securebrowser.cli.client;

import java.util.List;
import securebrowser.common.Text;

/** A way to start the entry points that a caller may run. */
public interface Transport {
  /** Starts {@code mcp-server} or {@code login}, with pipes for its three streams. */
  Process start(String launcher, List<String> arguments);

  /**
   * Throws if {@code errors}, the output of a failed start, is the route's own refusal. Only sudo
   * refuses this late: ssh fails in {@link #start}, and nothing stands before a signed-out gate.
   */
  default void checkRefusal(String errors) {}

  /** The end of what a process wrote on standard error, fit for a message. */
  static String lastLine(String errors) {
    String said = errors.strip();
    return Text.oneLine(said.substring(said.lastIndexOf('\n') + 1), 1000);
  }
}
