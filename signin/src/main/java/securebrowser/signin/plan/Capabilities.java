package securebrowser.signin.plan;

import securebrowser.config.Site;

/**
 * What a sign-in has to offer a site.
 *
 * @param codeWait a person will pass on a code, of any kind
 * @param passkey there is a passkey for a second factor
 * @param passkeyAlone it also names its account, and so can be the first
 * @param remembered the identity provider may let us through with no form
 */
public record Capabilities(
    Site site, boolean codeWait, boolean passkey, boolean passkeyAlone, boolean remembered) {
  public boolean password() {
    return site.secrets().isPresent() && !site.httpAuth();
  }

  public boolean username() {
    return site.secrets().flatMap(Site.Secrets::username).isPresent();
  }

  public boolean seed() {
    return site.secrets().flatMap(Site.Secrets::totp).isPresent();
  }
}
