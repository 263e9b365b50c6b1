package securebrowser.cli.client;

import java.util.List;

/** A way to start the entry points that a caller may run. */
public interface Route {
  /** Starts {@code mcp-server} or {@code login}, with pipes for its three streams. */
  Process start(String launcher, List<String> arguments);

  /** Throws if {@code errors}, the output of a failed start, is the route's own refusal. */
  void checkRefusal(String errors);
}
