package securebrowser.signin;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.KeeperLine;
import securebrowser.common.Messages.None;
import securebrowser.common.Request;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.settings.Site;
import securebrowser.signin.page.Credentials;
import securebrowser.signin.page.NeedsHuman;

/** The site's secrets. The keeper gives each only once, so the answers are remembered. */
final class KeeperCredentials implements Credentials {
  private final KeeperLine keeper;
  private final Site site;
  private final Optional<CodeBox> codes;
  private final Map<String, Secret> answers = new HashMap<>();

  KeeperCredentials(KeeperLine keeper, Site site, Optional<CodeBox> codes) {
    this.codes = codes;
    this.keeper = keeper;
    this.site = site;
  }

  Secret proxyPassword() {
    return once(Request.SIGN_IN_PROXY);
  }

  @Override
  public Secret username() {
    if (site.secrets().flatMap(Site.Secrets::username).isEmpty()) {
      throw new Failure("the site asks for a user name; set secrets.username");
    }
    return once(Request.USERNAME);
  }

  @Override
  public Secret password() {
    return once(Request.PASSWORD);
  }

  @Override
  public Optional<Secret> code() {
    if (codes.isEmpty()) {
      return site.secrets().flatMap(Site.Secrets::totp).map(seed -> once(Request.CODE));
    }
    return Optional.of(
        SafeFiles.orFail("read the code", codes.get()::await)
            .orElseThrow(() -> new NeedsHuman("no code for the second factor arrived in time")));
  }

  private Secret once(Request<None, String> request) {
    try {
      return answers.computeIfAbsent(request.name(), name -> new Secret(keeper.ask(request)));
    } catch (Failure e) {
      throw new StoreFailure(e);
    }
  }
}
