package securebrowser.admin;

import java.util.List;
import securebrowser.config.Config;
import securebrowser.config.StoreReferences;
import securebrowser.config.UserJson;
import securebrowser.console.Host;

/** Checks references to the stores, without a read. */
public final class StoreChecks {
  private StoreChecks() {}

  /** Fails at a wrong reference in a site file or a profile, and warns of a doubtful one. */
  static void require(String file, byte[] content) {
    List<String> doubts = references(Host.config()).check(UserJson.parse(file, content));
    // Root has seen the pass entry.
    if (!Host.isRoot()) {
      doubts.forEach(doubt -> System.err.println("Warning: " + doubt));
    }
  }

  public static StoreReferences references(Config config) {
    return Host.isRoot()
        ? new StoreReferences(config.stores().keySet(), SecretsHome::hasPassEntry)
        : StoreReferences.of(config);
  }
}
