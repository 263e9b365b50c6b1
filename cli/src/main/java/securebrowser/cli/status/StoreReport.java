package securebrowser.cli.status;

import java.nio.file.Files;
import java.util.List;
import java.util.function.Supplier;
import securebrowser.admin.StoreChecks;
import securebrowser.cli.connect.Registrations.Lines;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Config;
import securebrowser.config.Site;
import securebrowser.config.Store;
import securebrowser.config.StoreReferences;
import securebrowser.console.Host;

/** What can be known of the stores in config.json, and of references to them, without a read. */
final class StoreReport {
  private StoreReport() {}

  /** The rows of {@code status}. */
  static void report(Config config, Lines lines) {
    for (Store store : config.stores().values()) {
      try {
        lines.add("store " + store.name(), "ok", describe(store));
      } catch (Failure e) {
        lines.add("store " + store.name(), "broken", Failure.describe(e));
      }
    }
    StoreReferences references = StoreChecks.references(config);
    for (Site site : config.sites().usable()) {
      report("site " + site.name(), () -> config.check(site.name(), references), lines);
    }
    report("proxy", () -> references.check(config.settings()), lines);
    for (String name : config.profileNames()) {
      report(
          "profile " + name,
          () -> references.check(config.profileFile(new ProfileName(name))),
          lines);
    }
  }

  private static void report(String part, Supplier<List<String>> check, Lines lines) {
    try {
      check.get().stream()
          .filter(doubt -> !Host.isRoot())
          .forEach(doubt -> lines.add(part, "warning", doubt));
    } catch (Failure e) {
      lines.add(part, "broken", Failure.describe(e));
    }
  }

  private static String describe(Store store) {
    if (!Files.isRegularFile(store.program()) || !Files.isExecutable(store.program())) {
      throw new Failure(store.program() + " is not installed, or not executable; install it");
    }
    SafeFiles.orFail(
        "find " + store.program(), () -> TrustedFiles.requireRootOwned(store.program()));
    return store.program() + "; prove it with: secure-browser login SITE --check-secrets";
  }
}
