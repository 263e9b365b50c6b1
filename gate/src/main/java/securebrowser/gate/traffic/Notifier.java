package securebrowser.gate.traffic;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import securebrowser.common.Failure;
import securebrowser.common.SiteName;
import securebrowser.common.Subprocess;
import securebrowser.common.Threads;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Config;
import securebrowser.gate.mask.PageText;

/** Runs the program that {@code notify} names, as the user nobody, and one at a time for a site. */
final class Notifier {
  private final Config config;
  private final Consumer<PageText> notes;
  private final Set<String> running = ConcurrentHashMap.newKeySet();

  Notifier(Config config, Consumer<PageText> notes) {
    this.config = config;
    this.notes = notes;
  }

  /** A request that only a profile's rule holds can be of no site. */
  void tell(Optional<SiteName> site) {
    String name = site.map(SiteName::value).orElse("unregistered");
    if (running.add(name)) {
      Threads.start("notify", () -> run(name));
    }
  }

  private void run(String site) {
    try {
      Optional<Path> program = config.notifier();
      if (program.isPresent() && start(program.get(), site).waitFor() != 0) {
        throw new Failure("it ended with an error");
      }
    } catch (IOException | InterruptedException | Failure e) {
      notes.accept(
          PageText.of(
              "Nobody was notified, because notify in config.json failed: " + Failure.describe(e)));
    } finally {
      running.remove(site);
    }
  }

  private Process start(Path program, String site) throws IOException {
    // The path that was checked is the one that runs.
    String checked = TrustedFiles.requireRootOwned(program).toString();
    Process process =
        Subprocess.asUser("nobody", config.layout().launcher("notify"), checked, site)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    process.getOutputStream().close();
    return process;
  }
}
