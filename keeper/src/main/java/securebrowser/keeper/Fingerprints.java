package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.common.StoredFiles;
import securebrowser.common.Text;

/**
 * A salted hash of the password that each site was last given, so that a gate can refuse to save it
 * to a file without holding it, and without a read of the store.
 */
record Fingerprints(Install install) {
  // Each comparison tells the asker whether a guess was right, so a short password gets none.
  private static final int MIN_LENGTH = 12;

  private record Fingerprint(int version, String salt, String hash) {}

  void keep(SiteName site, Secret password) throws IOException {
    if (password.reveal().strip().length() >= MIN_LENGTH) {
      String salt = Text.randomHex(16);
      Fingerprint print = new Fingerprint(StoredFiles.VERSION, salt, hash(salt, password));
      StoredFiles.write(install.stored("fingerprints", site), print);
    }
  }

  /** Whether a value is the password of one of a profile's sites. Each question is counted. */
  boolean match(ProfileName profile, Secret value) throws IOException {
    Backoff.of(install, profile).attempt(Backoff.Kind.CAPTURE);
    boolean found = false;
    for (Settings.Site site : new Settings(install).sitesOf(profile)) {
      Optional<Fingerprint> known =
          StoredFiles.read(install.stored("fingerprints", site.name()), Fingerprint.class);
      found |= known.filter(one -> one.hash().equals(hash(one.salt(), value))).isPresent();
    }
    return found;
  }

  private static String hash(String salt, Secret value) {
    try {
      byte[] salted = (salt + value.reveal().strip()).getBytes(UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(salted));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
