package securebrowser.config;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.ProfileName;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;

/**
 * A site file.
 *
 * @param secrets empty for {@code "secrets": "human"}
 * @param shareLoginOrigins whether the agent's browser also gets the identity provider's session
 * @param httpAuth whether the login is HTTP Basic or Digest
 * @param fill the secrets that the agent may have typed on the site, by name
 * @param autoLogin whether a gate renews the login when a page finds it expired
 */
public record Site(
    SiteName name,
    Origin origin,
    String loginUrl,
    List<Origin> loginOrigins,
    String checkUrl,
    Optional<Secrets> secrets,
    Map<String, String> selectors,
    Optional<String> success,
    List<String> humanSignals,
    Evaluate evaluate,
    ProfileName profile,
    boolean shareLoginOrigins,
    List<SiteStep> steps,
    boolean httpAuth,
    boolean autoLogin,
    Rules rules,
    Map<String, SecretRef> fill) {

  /** Where the credentials are kept. */
  public record Secrets(
      Optional<SecretRef> username, SecretRef password, Optional<SecretRef> totp) {}

  /** Whether the agent may run script on the site's pages. */
  public enum Evaluate {
    AUTO,
    ALLOW,
    DENY
  }

  private static final List<String> SELECTORS = List.of("open", "user", "pass", "submit", "code");

  /** The keys of a site file. */
  public static final List<String> KEYS =
      List.of(
          "$schema",
          "origin",
          "login_url",
          "login_origins",
          "check_url",
          "secrets",
          "selectors",
          "success",
          "human_signals",
          "evaluate",
          "profile",
          "share_login_origins",
          "steps",
          "http_auth",
          "auto_login",
          "rules",
          "writes",
          "fill");

  /** Parses a site file's content; {@code file} is its name in errors. */
  public static Site parse(SiteName name, String file, byte[] content) {
    UserJson json = UserJson.parse(file, content).only(KEYS);
    Origin origin = json.get("origin").required(Site::secureOrigin);
    List<Origin> loginOrigins = json.get("login_origins").list(Site::secureOrigin);
    Set<Origin> all = union(origin, loginOrigins);
    ProfileName profile =
        json.get("profile").optional(ProfileName::new).orElse(ProfileName.DEFAULT);
    if (profile.isAnonymous()) {
      throw json.get("profile").error("the anonymous profile has no logins; name another");
    }
    Optional<Secrets> secrets = secrets(json.get("secrets"));
    boolean httpAuth = json.get("http_auth").flag(false);
    if (httpAuth && secrets.flatMap(Secrets::username).isEmpty()) {
      throw json.get("http_auth").error("needs secrets.username and secrets.password; add them");
    }
    List<SiteStep> steps = SiteStep.parseAll(json.get("steps"), secrets.flatMap(Secrets::totp));
    return new Site(
        name,
        origin,
        json.get("login_url").optional(url -> urlOn(url, origin, all)).orElse(origin + "/"),
        loginOrigins,
        json.get("check_url")
            .optional(url -> urlOn(url, origin, Set.of(origin)))
            .orElse(origin + "/"),
        secrets,
        selectors(json.get("selectors").only(SELECTORS)),
        json.get("success").text(),
        json.get("human_signals").list(signal -> signal),
        json.get("evaluate").text().isEmpty()
            ? Evaluate.AUTO
            : json.get("evaluate").choice(Evaluate.AUTO),
        profile,
        json.get("share_login_origins").flag(false),
        steps,
        httpAuth,
        json.get("auto_login").flag(true),
        Rules.ofSite(json),
        FillSecrets.parse(json.get("fill"), secrets, steps));
  }

  /** Every origin on which this site's credentials may be typed, its own first. */
  public Set<Origin> origins() {
    return union(origin, loginOrigins);
  }

  /** Whether it has a form, and a stored password to put into it. */
  public boolean canBeTaught() {
    return secrets.isPresent() && !httpAuth;
  }

  public boolean signsInBy(SecretRef ref) {
    return FillSecrets.signsIn(ref, secrets, steps);
  }

  /** Whether the site file names the page on which a session is judged. */
  public boolean hasCheckUrl() {
    return !checkUrl.equals(origin + "/");
  }

  /** Whether both files certainly sign in to one account. Without secrets, that is unknown. */
  public boolean hasSameSecrets(Site other) {
    return secrets.isPresent() && identity().equals(other.identity());
  }

  /** This site, with the identity provider's session kept from the agent. */
  public Site unshared() {
    return with(loginOrigins, selectors, success, false, steps);
  }

  /** This site with no steps and no selectors, as a lesson sees it. */
  public Site untaught(List<Origin> otherOrigins, Optional<String> mark) {
    return with(otherOrigins, Map.of(), mark, shareLoginOrigins, List.of());
  }

  private Site with(
      List<Origin> loginOrigins,
      Map<String, String> selectors,
      Optional<String> success,
      boolean shareLoginOrigins,
      List<SiteStep> steps) {
    return new Site(
        name,
        origin,
        loginUrl,
        loginOrigins,
        checkUrl,
        secrets,
        selectors,
        success,
        humanSignals,
        evaluate,
        profile,
        shareLoginOrigins,
        steps,
        httpAuth,
        autoLogin,
        rules,
        fill);
  }

  /** The command that changes one of this site's keys. The value must need no quoting. */
  public String setCommand(String key, Object value) {
    return "sudo secure-browser site set " + name + " " + key + " " + value;
  }

  /** Whether the agent's script is kept off the site, given what its sign-in found. */
  public boolean refusesScript(boolean scriptReadable) {
    return evaluate == Evaluate.DENY || (evaluate == Evaluate.AUTO && scriptReadable);
  }

  /** A step can fill in a tenant or an account number. */
  private List<?> identity() {
    return List.of(
        secrets.flatMap(Secrets::username),
        secrets.map(Secrets::password),
        steps.stream().flatMap(step -> step.value().stream()).toList());
  }

  private static Set<Origin> union(Origin first, List<Origin> rest) {
    Set<Origin> all = new LinkedHashSet<>(List.of(first));
    all.addAll(rest);
    return all;
  }

  private static Origin secureOrigin(String text) {
    return Urls.requireSecure(Origin.parse(text));
  }

  private static String urlOn(String written, Origin own, Set<Origin> allowed) {
    String url = written.startsWith("/") ? own + written : written;
    Origin origin =
        Urls.originOf(url)
            .orElseThrow(() -> new Failure("not a URL; write it like " + own + "/page"));
    if (!allowed.contains(origin)) {
      throw new Failure(
          "origin mismatch: it is on " + origin + " but must be on one of " + allowed);
    }
    String rest = Urls.restOf(url);
    return origin + (rest.startsWith("/") ? rest : "/" + rest);
  }

  private static Optional<Secrets> secrets(UserJson json) {
    if (json.json().asText().strip().equalsIgnoreCase("human")) {
      return Optional.empty();
    }
    json.only("username", "password", "totp");
    return Optional.of(
        new Secrets(
            json.get("username").optional(SecretRef::new),
            json.get("password").required(SecretRef::new),
            json.get("totp").optional(SecretRef::new)));
  }

  private static Map<String, String> selectors(UserJson json) {
    Map<String, String> selectors = new HashMap<>();
    SELECTORS.forEach(key -> json.get(key).text().ifPresent(value -> selectors.put(key, value)));
    return Map.copyOf(selectors);
  }
}
