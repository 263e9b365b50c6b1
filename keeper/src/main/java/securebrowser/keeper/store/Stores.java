package securebrowser.keeper.store;

import java.time.Clock;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.config.Site;

/** The only way to a stored secret. The back-off is inside, so that no path can skip it. */
public final class Stores {
  /** A site file's {@code secrets}. */
  public record References(Optional<String> username, Optional<String> totp, String password) {}

  private final Layout layout;
  private final Backoff backoff;
  private final OnePassword onePassword;
  private final Clock clock;

  private Stores(Layout layout, Backoff backoff, Clock clock) {
    this.layout = layout;
    this.backoff = backoff;
    this.onePassword = new OnePassword(layout, backoff);
    this.clock = clock;
  }

  public static Stores ofSite(Config config, SiteName site, Clock clock) {
    return new Stores(config.layout(), Backoff.ofSite(config, site, clock), clock);
  }

  /** The password that root's settings name for a profile's proxy. */
  public static Secret proxyPassword(Config config, ProfileName profile, Clock clock) {
    SecretRef ref =
        config
            .profileFile(profile)
            .getOr("proxy", config.settings())
            .get("password")
            .optional(SecretRef::new)
            .filter(any -> !profile.isAnonymous())
            .orElseThrow(() -> new Failure("the profile " + profile + " has no proxy password"));
    Stores stores = new Stores(config.layout(), Backoff.ofProfile(config, profile, clock), clock);
    return stores.sound(stores.read(ref));
  }

  /** The references for the 1Password item that holds {@code password}. */
  public static References referencesBeside(Config config, SecretRef password, Clock clock) {
    Stores stores =
        new Stores(config.layout(), Backoff.ofProfile(config, ProfileName.DEFAULT, clock), clock);
    return stores.sound(stores.onePassword.referencesBeside(password));
  }

  /** An empty secret is a failure. */
  public Secret read(SecretRef ref) {
    Secret secret =
        switch (ref.store()) {
          case ONE_PASSWORD -> onePassword.read(ref);
          case LOCAL -> new SecretFiles(layout).read(ref);
          case PASS -> new Pass(layout.agentHome()).read(ref);
        };
    if (secret.isEmpty()) {
      throw new Failure(
          "empty value at " + Text.quote(ref.text()) + "; fill it in, or name another");
    }
    return secret;
  }

  /** Counts as an attempt on the account, until {@link #passwordProved}. */
  public Secret passwordToType(SecretRef ref) {
    Optional<String> wait = passwordWait();
    if (wait.isPresent()) {
      throw new Failure(wait.get());
    }
    Secret password = sound(read(ref));
    backoff.attempt(Backoff.Kind.PASSWORD);
    return password;
  }

  /** Why no password is given just now. */
  public Optional<String> passwordWait() {
    return backoff.refusal(Backoff.Kind.PASSWORD);
  }

  public void passwordProved() {
    backoff.clear(Backoff.Kind.PASSWORD);
  }

  /** A one-time code that will not expire on its way. The seed goes no further than this. */
  public Secret code(SecretRef seed) throws InterruptedException {
    Totp totp = totp(seed);
    Thread.sleep(totp.delayAt(clock.instant()).toMillis());
    return totp.codeAt(clock.instant());
  }

  /** Reads every secret, to prove the store. */
  public void check(Site.Secrets secrets) {
    secrets.username().ifPresent(this::read);
    read(secrets.password());
    secrets.totp().ifPresent(this::totp);
    backoff.clear(Backoff.Kind.STORE);
  }

  private Totp totp(SecretRef seed) {
    return new Totp(
        seed.store() == SecretRef.Store.PASS
            ? new Pass(layout.agentHome()).readSeed(seed)
            : read(seed));
  }

  /** Notes that the store gave what was wanted of it. */
  private <T> T sound(T result) {
    backoff.clear(Backoff.Kind.STORE);
    return result;
  }
}
