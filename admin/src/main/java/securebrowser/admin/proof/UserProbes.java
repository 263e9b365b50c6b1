package securebrowser.admin.proof;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.config.Layout;
import securebrowser.config.browser.Spellings;
import securebrowser.console.Programs;

/** What each of our users can reach, tried as that user. The site must be signed in. */
final class UserProbes {
  private final TemporaryParts parts;
  private final Layout layout;
  private final CallerProcess agent;

  UserProbes(TemporaryParts parts, CallerProcess agent) {
    this.parts = parts;
    this.layout = parts.layout;
    this.agent = agent;
  }

  /** The one route that needs neither root nor a site. */
  Probe secretsHome() {
    return new Probe(
        "the secrets user's home, from the caller's shell",
        () ->
            parts.asCaller("ls", layout.agentHome().toString()).isEmpty()
                && parts.asCaller("test", "-x", layout.agentHome().toString()).isEmpty()
                && parts.asCaller("ls", parts.exchange().toString()).isPresent());
  }

  List<Probe> routes() {
    return List.of(
        new Probe("argv, environments and temporary files", this::callerFindsNothing),
        new Probe(
            "the sessions and the exchange, from the browser user", this::browserReadsNothing),
        new Probe(
            "the token's directory, from the sign-in, gate and browser users",
            () -> onlyKeeperReads(plantBesideToken(), agent.site().password())),
        new Probe(
            "the local secrets, from the same users",
            () -> onlyKeeperReads(localSecret(), agent.site().password())),
        new Probe(
            "the saved logins, from the same users",
            () -> onlyKeeperReads(sessionFile(), agent.site().session())),
        new Probe("sudo to the keeper, from the same users", this::onlyCallersReachTheKeeper),
        new Probe(
            "the exchange, from the secrets, sign-in and browser users",
            this::onlyGateUsesTheExchange),
        new Probe(
            "Node, a browser or a listening socket of the secrets user",
            this::keeperRunsNothingLarge));
  }

  private boolean callerFindsNothing() {
    String search =
        "{ cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ; find /tmp/secure-browser.* -type f -exec cat {} +; } | head -c 64M";
    String found = parts.asCaller("sh", "-c", search).orElse("");
    return found.contains("server.js")
        && Stream.of(agent.site().session(), agent.site().password())
            .flatMap(Spellings::encoded)
            .noneMatch(found::contains);
  }

  private boolean browserReadsNothing() {
    return Files.exists(sessionFile())
        && Stream.of(sessionFile(), parts.exchange())
            .allMatch(path -> can(layout.browserUser(), "test", "!", "-r", path.toString()));
  }

  private boolean onlyKeeperReads(Path file, String canary) {
    Path directory = Objects.requireNonNull(file.getParent());
    return reads(layout.agentUser(), file, canary)
        && noneOf(
            children(),
            user -> can(user, "cat", file.toString()) || can(user, "ls", directory.toString()));
  }

  private boolean onlyCallersReachTheKeeper() {
    String[] login = {
      "sudo", "-n", "-u", layout.agentUser(), layout.launcher("login").toString(), "--status"
    };
    String[] gate = {
      "sudo", "-n", "-u", layout.agentUser(), layout.launcher("mcp-server").toString()
    };
    String[] person = {
      "sudo", "-n", layout.launcher("person").toString(), "forget", parts.id + "-none"
    };
    return parts.asCaller(login).isPresent()
        && parts.asCaller(gate).isPresent()
        && Programs.output(person).isPresent()
        && noneOf(children(), user -> can(user, login) || can(user, gate) || can(user, person));
  }

  private boolean onlyGateUsesTheExchange() {
    String exchange = parts.exchange().toString();
    String canary = Text.randomHex(8);
    Path planted = parts.exchange().resolve(parts.id + ".read");
    String written = parts.exchange().resolve(parts.id + ".written").toString();
    parts.atEnd(() -> Programs.output("rm", "-f", "--", planted.toString(), written));
    parts.asCaller("sh", "-c", "umask 022; echo \"$1\" >\"$0\"", planted.toString(), canary);
    return noneOf(
            List.of(layout.agentUser(), layout.loginUser(), layout.browserUser()),
            user ->
                can(user, "cat", planted.toString())
                    || can(user, "ls", exchange)
                    || can(user, "ls", layout.exchange().toString())
                    || can(user, "touch", written))
        && reads(layout.gateUser(), planted, canary)
        && can(layout.gateUser(), "touch", written);
  }

  private boolean keeperRunsNothingLarge() throws IOException {
    List<UserProcess> keepers = UserProcess.allOf(layout.agentUser());
    for (UserProcess process : keepers) {
      if (process.isNode() || process.isBrowser()) {
        throw new Failure(process + " runs as " + layout.agentUser());
      }
      // The pass store starts GnuPG's helpers, which are not ours.
      if (!process.isGnuPg() && !process.listening().isEmpty()) {
        throw new Failure(process + " listens on a socket as " + layout.agentUser());
      }
    }
    List<UserProcess> browsers = UserProcess.allOf(layout.browserUser());
    return !keepers.isEmpty()
        && browsers.stream().anyMatch(UserProcess::isNode)
        && browsers.stream().anyMatch(UserProcess::isBrowser)
        && seesTheGatesSockets();
  }

  /** The control: a gate listens for its browser, and on a Unix socket for the live view. */
  private boolean seesTheGatesSockets() throws IOException {
    Set<UserProcess.Socket> kinds = EnumSet.noneOf(UserProcess.Socket.class);
    for (UserProcess process : UserProcess.allOf(layout.gateUser())) {
      kinds.addAll(process.listening());
    }
    return kinds.equals(EnumSet.allOf(UserProcess.Socket.class));
  }

  /**
   * There may be no token, and a real one is never read. The canary is readable by all, so that
   * only the directories protect it.
   */
  private Path plantBesideToken() {
    Path file = layout.tokenFile().resolveSibling(parts.id);
    Path directory = layout.agentHome();
    for (Path name : directory.relativize(Objects.requireNonNull(file.getParent()))) {
      directory = directory.resolve(name);
      String path = directory.toString();
      if (can(layout.agentUser(), "mkdir", "-m", "700", path)) {
        parts.atEnd(() -> Programs.outputAs(layout.agentUser(), "rmdir", path));
      }
    }
    parts.removeAtEnd(layout.agentUser(), file);
    Programs.outputAs(
        layout.agentUser(), "install", "-m", "644", localSecret().toString(), file.toString());
    return file;
  }

  private Path sessionFile() {
    return layout.sessionFile(parts.profile());
  }

  private Path localSecret() {
    return layout.agentHome().resolve(".local-secrets/" + parts.id + ".password");
  }

  private List<String> children() {
    return List.of(layout.loginUser(), layout.gateUser(), layout.browserUser());
  }

  /** A refusal counts only for a user as whom we can run a program at all. */
  private static boolean noneOf(List<String> users, Predicate<String> succeeds) {
    for (String user : users) {
      if (!can(user, "true")) {
        throw new Failure("cannot run a program as " + user + "; run: secure-browser status");
      }
      if (succeeds.test(user)) {
        throw new Failure("it is open to " + user + "; run the installer again");
      }
    }
    return true;
  }

  private static boolean reads(String user, Path file, String canary) {
    return Programs.outputAs(user, "cat", file.toString())
        .filter(text -> text.contains(canary))
        .isPresent();
  }

  private static boolean can(String user, String... command) {
    return Programs.outputAs(user, command).isPresent();
  }
}
