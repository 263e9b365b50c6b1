package securebrowser.keeper.store;

import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.Text;
import securebrowser.common.config.Layout;

/** Every store, chosen by the reference. An empty secret is a failure. */
public final class Stores implements SecretStore {
  private final OnePassword onePassword;
  private final LocalStore local;
  private final Pass pass;

  public Stores(Layout layout) {
    onePassword = new OnePassword(layout);
    local = new LocalStore(layout);
    pass = new Pass(layout.agentHome());
  }

  public Totp totp(SecretRef ref) {
    return new Totp(ref.store() == SecretRef.Store.PASS ? pass.readSeed(ref) : read(ref));
  }

  @Override
  public Secret read(SecretRef ref) {
    Secret secret =
        switch (ref.store()) {
          case ONE_PASSWORD -> onePassword.read(ref);
          case LOCAL -> local.read(ref);
          case PASS -> pass.read(ref);
        };
    if (secret.isEmpty()) {
      throw new Failure(
          "empty value at " + Text.quote(ref.text()) + "; fill it in, or name another");
    }
    return secret;
  }
}
