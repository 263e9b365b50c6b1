package securebrowser.keeper.store;

import securebrowser.common.Secret;
import securebrowser.common.SecretRef;

/** A place that holds secrets. */
public interface SecretStore {
  /**
   * Reads one secret.
   *
   * @throws Failure naming the cause and the remedy
   */
  Secret read(SecretRef ref);
}
