package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Clock;
import java.util.Map;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Records;

/** The work of one of the keeper's launchers. It returns the exit status. */
interface EntryPoint {
  int work(Config config, Audit audit) throws IOException, InterruptedException;

  /** Runs it and exits. Of an unexpected failure only the type is shown. */
  static void run(EntryPoint entry) {
    int status;
    try {
      Layout layout = Layout.installed();
      status =
          entry.work(
              new Config(layout),
              new Audit(layout.agentHome(), Clock.systemUTC(), Map.of("caller", Audit.caller())));
    } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError e) {
      System.err.println("secure-browser: " + Failure.describe(e));
      status = e instanceof Arguments.Wrong ? 2 : 1;
    }
    System.exit(status);
  }

  /** Prints a report as one line of JSON, and returns the status for success. */
  static int print(Object report) {
    System.out.println(new String(Records.bytes(report), UTF_8));
    return 0;
  }
}
