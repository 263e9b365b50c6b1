package securebrowser.login.store;

import securebrowser.core.Secret;
import securebrowser.core.SecretRef;

/** A place that holds secrets. */
public interface SecretStore {
  /**
   * Reads one secret.
   *
   * @throws Failure naming the cause and the remedy
   */
  Secret read(SecretRef ref);
}
