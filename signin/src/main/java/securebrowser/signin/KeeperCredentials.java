package securebrowser.signin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import securebrowser.common.Failure;
import securebrowser.common.Messages;
import securebrowser.common.Messages.None;
import securebrowser.common.Origin;
import securebrowser.common.Request;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.config.KeeperLine;
import securebrowser.config.Site;
import securebrowser.signin.page.Credentials;
import securebrowser.signin.page.SignInLink;

/** The site's secrets. The keeper gives each only once, so the answers are remembered. */
final class KeeperCredentials implements Credentials {
  private final KeeperLine keeper;
  private final Site site;
  private final Optional<CodeBox> codes;
  private final Map<String, Secret> answers = new ConcurrentHashMap<>();
  private boolean counted;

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
      throw new Failure(
          "the site asks for a user name; run: "
              + site.setCommand("secrets.username", "REFERENCE"));
    }
    return once(Request.USERNAME);
  }

  @Override
  public Secret password() {
    return once(Request.PASSWORD);
  }

  @Override
  public Secret code() {
    if (codes.isEmpty()) {
      return once(Request.CODE);
    }
    return once(
        "passed code",
        () -> {
          countAttempt();
          return SafeFiles.orFail("read the code", codes.get()::awaitCode);
        });
  }

  @Override
  public Optional<SignInLink> link(Set<Origin> origins) {
    countAttempt();
    return SafeFiles.orFail("read the link", () -> codes.orElseThrow().pollLink(origins));
  }

  @Override
  public void withhold(SignInLink link) {
    link.secrets().forEach(part -> answers.put("link " + answers.size(), part));
  }

  @Override
  public Secret newCode() {
    return once("code " + answers.size(), () -> new Secret(ask(Request.NEW_CODE, Messages.NONE)));
  }

  @Override
  public Secret ofStep(int step) {
    return once("step " + step, () -> new Secret(ask(Request.STEP_SECRET, step)));
  }

  @Override
  public List<Secret> known() {
    return answers.entrySet().stream()
        .filter(answer -> !answer.getKey().equals(Request.USERNAME.name()))
        .map(Map.Entry::getValue)
        .toList();
  }

  @Override
  public Optional<Secret> knownName() {
    return Optional.ofNullable(answers.get(Request.USERNAME.name()));
  }

  List<Messages.Passkey> passkeys() {
    return List.of(ask(Request.PASSKEYS, Messages.NONE));
  }

  /** The keeper has no part in what the caller passes in, except that it counts the attempt. */
  private void countAttempt() {
    if (!counted) {
      ask(Request.CODE, Messages.NONE);
    }
    counted = true;
  }

  private Secret once(Request<None, String> request) {
    return once(request.name(), () -> new Secret(ask(request, Messages.NONE)));
  }

  private Secret once(String name, Supplier<Secret> read) {
    return answers.computeIfAbsent(name, any -> read.get());
  }

  private <Q, A> A ask(Request<Q, A> request, Q question) {
    try {
      return keeper.ask(request, question);
    } catch (Failure e) {
      throw new StoreFailure(e);
    }
  }
}
