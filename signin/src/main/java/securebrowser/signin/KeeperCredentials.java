package securebrowser.signin;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.config.Site;
import securebrowser.common.request.KeeperLine;
import securebrowser.common.request.Messages.Code;
import securebrowser.common.request.Messages.None;
import securebrowser.common.request.Request;
import securebrowser.signin.page.Credentials;
import securebrowser.signin.page.NeedsHuman;

/** The site's secrets. The keeper gives each only once, so the answers are remembered. */
final class KeeperCredentials implements Credentials {
  private final KeeperLine keeper;
  private final Site site;
  private final Map<String, Object> answers = new HashMap<>();

  KeeperCredentials(KeeperLine keeper, Site site) {
    this.keeper = keeper;
    this.site = site;
  }

  Secret proxyPassword() {
    return new Secret(once(Request.SIGN_IN_PROXY));
  }

  @Override
  public Secret username() {
    if (site.secrets().flatMap(Site.Secrets::username).isEmpty()) {
      throw new Failure("the site asks for a user name; set secrets.username");
    }
    return new Secret(once(Request.USERNAME));
  }

  @Override
  public Secret password() {
    return new Secret(once(Request.PASSWORD));
  }

  @Override
  public Optional<Secret> code() {
    Code code = once(Request.CODE);
    if (code.timedOut()) {
      throw new NeedsHuman("no code for the second factor arrived in time");
    }
    return code.value().map(Secret::new);
  }

  private <A> A once(Request<None, A> request) {
    try {
      return request
          .answer()
          .cast(answers.computeIfAbsent(request.name(), name -> keeper.ask(request)));
    } catch (Failure e) {
      throw new StoreFailure(e);
    }
  }
}
