package securebrowser.keeper;

import securebrowser.signin.Attempt;
import securebrowser.keeper.store.Backoff;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.SiteName;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.json.UserText;
import securebrowser.common.os.SafeFiles;
import securebrowser.gate.watch.RunningGate;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.keeper.store.LocalStore;
import securebrowser.keeper.store.OnePassword;
import securebrowser.gate.watch.Watch;

/** {@code bin/person}: what only root may ask for. No passwordless rule names it. */
public final class PersonMain {
  private static final int MAX_SECRET_BYTES = 64 << 10;
  private static final String USAGE =
      "secure-browser login SITE [--human | --headed] [--reset] [--code-wait SECONDS] | watch";

  private final Arguments arguments;
  private final Layout layout;
  private final Audit audit;

  private PersonMain(Arguments arguments, Layout layout, Audit audit) {
    this.arguments = arguments;
    this.layout = layout;
    this.audit = audit;
  }

  public static void main(String[] words) {
    LoginMain.exitWith(
        (layout, audit) -> new PersonMain(new Arguments(words, USAGE), layout, audit).run());
  }

  private int run() throws IOException, InterruptedException {
    switch (arguments.word(word -> word)) {
      case "login" -> {
        return login();
      }
      case "watch" -> {
        arguments.end();
        new Watch(layout, audit).run();
      }
      case "secret-set" -> {
        new LocalStore(layout).set(localRef(), readSecret());
        Backoff.reset(layout, Optional.empty());
      }
      case "secret-rm" -> {
        if (!new LocalStore(layout).remove(localRef())) {
          throw new Failure("no such secret; list them with: sudo secure-browser secret ls");
        }
      }
      case "secret-ls" -> System.out.println(Json.strings(new LocalStore(layout).names()));
      case "token-set" -> {
        new OnePassword(layout).storeToken(readSecret());
        Backoff.reset(layout, Optional.empty());
      }
      case "item" ->
          System.out.println(
              new OnePassword(layout).referencesBeside(arguments.word(SecretRef::new)));
      case "forget" -> forget(arguments.word(SiteName::new));
      case "profile-rm" -> removeProfile(arguments.word(ProfileName::new));
      default -> throw arguments.wrong();
    }
    return 0;
  }

  private int login() throws IOException {
    boolean human = arguments.flag("--human");
    boolean headed = arguments.flag("--headed");
    boolean reset = arguments.flag("--reset");
    Optional<Duration> codeWait =
        arguments.number("--code-wait", LoginMain.MAX_CODE_WAIT).map(Duration::ofSeconds);
    SiteName site = arguments.word(SiteName::new);
    arguments.end();
    Map<String, String> display = new HashMap<>(System.getenv());
    display.keySet().retainAll(headed ? Set.of("DISPLAY", "XAUTHORITY") : Set.of());
    if (headed && display.getOrDefault("DISPLAY", "").isEmpty()) {
      return Outcome.failed("--headed needs an X display, and DISPLAY is not set; use --human")
          .print(site);
    }
    if (reset) {
      Backoff.reset(layout, Optional.of(site));
    }
    return new Attempt(layout, site, audit).run(new Attempt.Mode(codeWait, human, display));
  }

  private void forget(SiteName site) throws IOException {
    for (String name : new Config(layout).profileNames()) {
      ProfileName profile = new ProfileName(name);
      if (Files.exists(LoginFiles.directoryOf(layout, profile))) {
        LoginFiles.of(layout, profile).forget(site);
      }
    }
    Backoff.reset(layout, Optional.of(site));
    Files.deleteIfExists(layout.agentHome().resolve("login-" + site + ".png"));
  }

  private void removeProfile(ProfileName profile) throws IOException {
    if (RunningGate.list(layout).stream().anyMatch(session -> session.profile().equals(profile))) {
      throw new Failure(
          "the profile " + profile + " is in use; see who by with: secure-browser profile ls");
    }
    SafeFiles.deleteTree(LoginFiles.directoryOf(layout, profile));
  }

  private SecretRef localRef() {
    return arguments.word(name -> new SecretRef("local:" + name));
  }

  /** All of standard input, less the line end that echo or an editor adds. */
  private static Secret readSecret() throws IOException {
    byte[] bytes = System.in.readNBytes(MAX_SECRET_BYTES + 1);
    String text =
        bytes.length > MAX_SECRET_BYTES
            ? ""
            : UserText.decode(bytes).replaceFirst("[\\r\\n]+$", "");
    if (text.isEmpty()) {
      throw new Failure("a secret is 1 to 65536 bytes long; nothing was changed");
    }
    return new Secret(text);
  }
}
