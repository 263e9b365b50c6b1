package securebrowser.keeper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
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
import securebrowser.common.request.Messages;
import securebrowser.common.request.Request;
import securebrowser.keeper.logins.LoginFiles;
import securebrowser.keeper.store.Backoff;
import securebrowser.keeper.store.Fingerprints;
import securebrowser.keeper.store.SecretFiles;
import securebrowser.keeper.store.Stores;

/** {@code bin/person}: what only root may ask for. No passwordless rule names it. */
public final class PersonMain {
  private static final int MAX_INPUT_BYTES = 64 << 10;
  private static final int WATCHED_LINES = 500;
  private static final String USAGE =
      "secure-browser login SITE [--human | --headed] [--reset] [--code-wait SECONDS] | watch";

  private final Arguments arguments;
  private final Config config;
  private final Layout layout;
  private final Audit audit;

  private PersonMain(Arguments arguments, Config config, Audit audit) {
    this.arguments = arguments;
    this.config = config;
    this.layout = config.layout();
    this.audit = audit;
  }

  public static void main(String[] words) {
    EntryPoint.run(
        (config, audit) -> new PersonMain(new Arguments(words, USAGE), config, audit).run());
  }

  private int run() throws IOException, InterruptedException {
    return switch (arguments.word(word -> word)) {
      case "login" -> login();
      case "watch" -> watch();
      case "stand-in" ->
          arguments.flag("gate")
              ? new GateService(config, arguments.word(ProfileName::new), audit).serve()
              : arguments.flag("sign-in")
                  ? new Login(config, arguments.word(SiteName::new), audit).standIn()
                  : 2;
      case "secret-ls" -> EntryPoint.print(new SecretFiles(layout).names());
      case "item" ->
          EntryPoint.print(
              Stores.referencesBeside(config, arguments.word(SecretRef::new), Clock.systemUTC()));
      case "secret-set" -> done(() -> new SecretFiles(layout).set(localRef(), readSecret()));
      case "secret-rm" -> done(() -> new SecretFiles(layout).remove(localRef()));
      case "token-set" -> done(() -> new SecretFiles(layout).setToken(readSecret()));
      case "forget" -> done(() -> forget(arguments.word(SiteName::new)));
      case "profile-rm" ->
          done(() -> SafeFiles.deleteTree(layout.logins(arguments.word(ProfileName::new))));
      default -> throw arguments.wrong();
    };
  }

  private int login() throws IOException {
    boolean human = arguments.flag("--human");
    boolean headed = arguments.flag("--headed");
    boolean reset = arguments.flag("--reset");
    Optional<Duration> codeWait = LoginMain.codeWait(arguments);
    SiteName site = arguments.word(SiteName::new);
    arguments.end();
    String name = System.getProperty("securebrowser.display", "");
    if (headed && name.isEmpty()) {
      return Outcome.failed("--headed needs an X display, and DISPLAY is not set; use --human")
          .print(site);
    }
    if (reset) {
      Backoff.reset(layout, Optional.of(site));
    }
    // The launcher puts the person's X authority on standard input, so that no copy is made here.
    Optional<Messages.Display> display =
        headed
            ? Optional.of(
                new Messages.Display(
                    name,
                    Base64.getEncoder().encodeToString(System.in.readNBytes(MAX_INPUT_BYTES))))
            : Optional.empty();
    return new Login(config, site, audit)
        .signIn(new Login.Mode(codeWait, human && !headed, display));
  }

  private int watch() throws IOException, InterruptedException {
    arguments.end();
    TerminalLines terminal = new TerminalLines();
    try (Child child = Child.gate(layout, "watch")) {
      child.serve(
          new Conversation(Request.Turn.WATCH, audit)
              .on(Request.TRAIL, none -> new Messages.Trail(audit.tail(WATCHED_LINES)))
              .onDo(
                  Request.ENDED,
                  session -> audit.record("ended by a person", "session", session.toString()))
              .on(Request.WATCH_LINE, none -> terminal.next()));
      child.awaitEnd();
    }
    return 1; // It runs until it is stopped, so it has said what went wrong.
  }

  private void forget(SiteName site) throws IOException {
    for (String name : config.profileNames()) {
      Path logins = layout.logins(new ProfileName(name));
      if (Files.exists(logins)) {
        new LoginFiles(logins).forget(site);
      }
    }
    Backoff.reset(layout, Optional.of(site));
    new Fingerprints(layout).forget(site);
    Files.deleteIfExists(new Evidence(layout, site).privatePicture());
  }

  private SecretRef localRef() {
    return arguments.word(name -> new SecretRef("local:" + name));
  }

  private static int done(SafeFiles.Job job) throws IOException {
    job.run();
    return 0;
  }

  /** All of standard input, less the line end that echo or an editor adds. */
  private static Secret readSecret() throws IOException {
    byte[] bytes = System.in.readNBytes(MAX_INPUT_BYTES + 1);
    String text =
        bytes.length > MAX_INPUT_BYTES ? "" : UserText.decode(bytes).replaceFirst("[\\r\\n]+$", "");
    if (text.isEmpty()) {
      throw new Failure("a secret is 1 to 65536 bytes long; nothing was changed");
    }
    return new Secret(text);
  }
}
