package securebrowser.keeper;

import securebrowser.keeper.store.Backoff;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.config.Site;
import securebrowser.signin.page.Credentials;
import securebrowser.signin.page.NeedsHuman;
import securebrowser.signin.StoreFailure;
import securebrowser.keeper.store.Stores;
import securebrowser.keeper.store.Totp;

/** A site's secrets, read from its store under the back-off. */
final class SignInService implements Credentials {
  private final Site site;
  private final Stores stores;
  private final Backoff backoff;
  private final Optional<CodeBox> codes;
  private boolean quotaCounted;

  SignInService(Site site, Stores stores, Backoff backoff, Optional<CodeBox> codes) {
    this.site = site;
    this.stores = stores;
    this.backoff = backoff;
    this.codes = codes;
  }

  /** Reads every secret, to prove the store. */
  void check() {
    secrets().username().ifPresent(ref -> read(ref, stores::read));
    read(secrets().password(), stores::read);
    secrets().totp().ifPresent(ref -> read(ref, stores::totp));
    backoff.clear(Backoff.Kind.STORE);
  }

  @Override
  public Secret username() {
    return read(
        secrets()
            .username()
            .orElseThrow(() -> new Failure("the site asks for a user name; set secrets.username")),
        stores::read);
  }

  @Override
  public Secret password() {
    Secret password = read(secrets().password(), stores::read);
    backoff.clear(Backoff.Kind.STORE);
    backoff.attempt(Backoff.Kind.PASSWORD);
    return password;
  }

  @Override
  public Optional<Secret> code() {
    try {
      if (codes.isPresent()) {
        return Optional.of(
            codes
                .get()
                .await()
                .orElseThrow(
                    () -> new NeedsHuman("no code for the second factor arrived in time")));
      }
      Optional<Totp> totp = secrets().totp().map(ref -> read(ref, stores::totp));
      if (totp.isPresent()) {
        Thread.sleep(totp.get().delayAt(Instant.now()).toMillis());
      }
      return totp.map(seed -> seed.codeAt(Instant.now()));
    } catch (IOException | InterruptedException e) {
      throw new Failure("the wait for a code was interrupted; try again");
    }
  }

  private <T> T read(SecretRef ref, Function<SecretRef, T> reader) {
    if (ref.store() == SecretRef.Store.ONE_PASSWORD && !quotaCounted) {
      backoff.attempt(Backoff.Kind.STORE);
      backoff.attempt(Backoff.Kind.QUOTA);
      quotaCounted = true;
    }
    try {
      return reader.apply(ref);
    } catch (Failure e) {
      throw new StoreFailure(e);
    }
  }

  private Site.Secrets secrets() {
    return site.secrets().orElseThrow(() -> new NeedsHuman("this site is signed in only by hand"));
  }
}
