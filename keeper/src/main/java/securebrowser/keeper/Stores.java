package securebrowser.keeper;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.common.Text;

/** The only way to a stored secret. The back-off is inside, so that no path can skip it. */
final class Stores {
  private final Install install;
  private final Backoff backoff;
  private final OnePassword onePassword;

  Stores(Install install, SiteName site) {
    this(install, Backoff.of(install, site));
  }

  /** For reads that belong to no one site. */
  Stores(Install install, ProfileName profile) {
    this(install, Backoff.of(install, profile));
  }

  private Stores(Install install, Backoff backoff) {
    this.install = install;
    this.backoff = backoff;
    this.onePassword = new OnePassword(install, backoff);
  }

  static Secret proxyPassword(Install install, ProfileName profile) {
    Optional<SecretRef> ref = new Settings(install).proxyPassword(profile);
    Stores stores = new Stores(install, profile);
    return stores.sound(stores.read(ref.orElseThrow(() -> new Failure("set proxy.password"))));
  }

  /** A site file's {@code secrets}, for the 1Password item that holds {@code password}. */
  Map<String, String> referencesBeside(SecretRef password) {
    return sound(onePassword.referencesBeside(password));
  }

  /** An empty secret is a failure. */
  Secret read(SecretRef ref) {
    Secret secret =
        switch (ref.store()) {
          case ONE_PASSWORD -> onePassword.read(ref);
          case LOCAL -> new SecretFiles(install).read(ref);
          case PASS -> new Pass(install.home()).read(ref);
        };
    if (secret.isEmpty()) {
      throw new Failure(
          "empty value at " + Text.quote(ref.text()) + "; fill it in, or name another");
    }
    return secret;
  }

  /** Counts as an attempt on the account, until {@link #passwordProved}. */
  Secret passwordToType(SecretRef ref) {
    Secret password = sound(read(ref));
    backoff.attempt(Backoff.Kind.PASSWORD);
    return password;
  }

  /** Why no password is given just now. */
  Optional<String> passwordWait() {
    return backoff.refusal(Backoff.Kind.PASSWORD);
  }

  void passwordProved() {
    backoff.clear(Backoff.Kind.PASSWORD);
  }

  /** A one-time code that will not expire on its way. The seed goes no further than this. */
  Secret code(SecretRef seed) throws InterruptedException {
    Totp totp = totp(seed);
    Thread.sleep(totp.delayAt(Instant.now()).toMillis());
    return totp.codeAt(Instant.now());
  }

  /** Reads every secret, to prove the store. */
  void check(Settings.Site site) {
    site.secret("username").ifPresent(this::read);
    site.secret("password").ifPresent(this::read);
    site.secret("totp").ifPresent(this::totp);
    backoff.clear(Backoff.Kind.STORE);
  }

  private Totp totp(SecretRef seed) {
    boolean inPass = seed.store() == SecretRef.Store.PASS;
    return new Totp(inPass ? new Pass(install.home()).readSeed(seed) : read(seed));
  }

  /** Notes that the store gave what was wanted of it. */
  private <T> T sound(T result) {
    backoff.clear(Backoff.Kind.STORE);
    return result;
  }
}
