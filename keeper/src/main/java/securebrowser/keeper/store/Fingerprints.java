package securebrowser.keeper.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.config.Site;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.os.SafeFiles;

/**
 * A salted hash of the password that each site was last given, so that a gate can refuse to save it
 * to a file without holding it, and without a read of the store.
 */
public record Fingerprints(Layout layout) {
  private record Fingerprint(int version, String salt, String hash) {}

  public void keep(SiteName site, Secret password) throws IOException {
    String salt = Text.randomHex(16);
    StoredFiles.write(file(site), new Fingerprint(StoredFiles.VERSION, salt, hash(salt, password)));
  }

  public void forget(SiteName site) throws IOException {
    Files.deleteIfExists(file(site));
  }

  /** Whether a value is the password of one of a profile's sites. Each question is counted. */
  public boolean matches(Config config, ProfileName profile, Secret value, Clock clock)
      throws IOException {
    List<Fingerprint> known = new ArrayList<>();
    for (Site site : config.sites().of(profile)) {
      StoredFiles.read(file(site.name()), Fingerprint.class).ifPresent(known::add);
    }
    if (!known.isEmpty()) {
      Backoff.ofProfile(config, profile, clock).attempt(Backoff.Kind.COMPARISON);
    }
    return known.stream().anyMatch(one -> one.hash().equals(hash(one.salt(), value)));
  }

  private static String hash(String salt, Secret value) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256")
                  .digest((salt + value.reveal().strip()).getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private Path file(SiteName site) throws IOException {
    return SafeFiles.privateDirectory(layout.agentHome().resolve("fingerprints"))
        .resolve(site + ".json");
  }
}
