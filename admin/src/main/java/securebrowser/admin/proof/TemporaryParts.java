package securebrowser.admin.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import securebrowser.admin.DraftSite;
import securebrowser.admin.PersonKeeper;
import securebrowser.admin.SecretsHome;
import securebrowser.common.Failure;
import securebrowser.common.Grants;
import securebrowser.common.ProfileName;
import securebrowser.common.SafeFiles;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.config.Config;
import securebrowser.config.Layout;
import securebrowser.config.json.JsonText;
import securebrowser.config.json.Trees;
import securebrowser.console.Host;
import securebrowser.console.Programs;

/** What a demo or a verification adds to the system. All of it is removed again, on Ctrl-C too. */
final class TemporaryParts implements AutoCloseable {
  interface Undo {
    void run() throws IOException, InterruptedException;
  }

  final Layout layout = Host.layout();
  final String id = "demo-" + Text.randomHex(3);
  private final Deque<Undo> undo = new ConcurrentLinkedDeque<>();
  private final Config config = new Config(layout);
  private final ProfileName profile;

  /** On whose behalf root acts; empty for anyone else. */
  final Optional<String> caller;

  /** Root gets a caller and a profile of its own; anyone else is the caller. */
  TemporaryParts() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    caller =
        Host.isRoot()
            ? Optional.of(
                Host.sudoer().filter(this::hasAllProfiles).orElseGet(this::temporaryCaller))
            : Optional.empty();
    Optional<ProfileName> own = Host.isRoot() ? addProfile(id) : Optional.empty();
    profile = own.orElseGet(this::usualProfile);
  }

  private ProfileName usualProfile() {
    ProfileName usual = config.choose(Optional.empty());
    Grants grants = Grants.of(layout.install(), System.getProperty("user.name"));
    return grants.allows(usual.value()) ? usual : ProfileName.ANONYMOUS;
  }

  /** The caller's directory of the exchange. */
  Path exchange() {
    return caller.map(user -> layout.exchangesOf(user).get(0)).orElseGet(Host::exchange);
  }

  ProfileName profile() {
    return profile;
  }

  /** Notes how to remove something that a route adds. */
  void atEnd(Undo step) {
    undo.push(step);
  }

  /** As the directory's owner, since root must not follow a link that the owner could make. */
  void removeAtEnd(String owner, Path file) {
    undo.push(() -> Programs.outputAs(owner, "rm", "-f", "--", file.toString()));
  }

  /** Registers a site whose secrets, by their role, go into the built-in store. */
  SiteName register(String name, String origin, Map<String, String> secrets, List<String> rules)
      throws IOException, InterruptedException {
    SiteName site = new SiteName(name);
    for (Map.Entry<String, String> secret : secrets.entrySet()) {
      String key = name + "." + secret.getKey();
      PersonKeeper.run(secret.getValue().getBytes(UTF_8), "secret-set", key);
      undo.push(() -> SecretsHome.deleteSecret(key));
    }
    DraftSite.References references =
        DraftSite.References.local(
            site, secrets.containsKey("username"), secrets.containsKey("totp"));
    DraftSite draft = DraftSite.at(origin, List.of(), Optional.of(profile)).with(references);
    write(
        config.fileOf(site),
        new JsonText(config.fileOf(site), new String(draft.bytes(), UTF_8))
            .with(List.of("rules"), Trees.strings(rules))
            .getBytes(UTF_8));
    undo.push(() -> PersonKeeper.run("forget", name));
    removeAtEnd(layout.agentUser(), layout.agentHome().resolve("run/login-" + name + ".lock"));
    return site;
  }

  /** Runs a program as the caller; empty if it fails. */
  Optional<String> asCaller(String... command) {
    return caller.isPresent() ? Programs.outputAs(caller.get(), command) : Programs.output(command);
  }

  @Override
  public synchronized void close() {
    for (Undo step = undo.poll(); step != null; step = undo.poll()) {
      try {
        step.run();
      } catch (IOException | InterruptedException | Failure e) {
        System.err.println(
            "secure-browser: something named " + id + " is left behind: " + Failure.describe(e));
      }
    }
  }

  /** Adds a profile, unless force_profile leaves only the default. */
  Optional<ProfileName> addProfile(String name) throws IOException {
    ProfileName added = new ProfileName(name);
    try {
      config.choose(Optional.of(added));
    } catch (Failure forced) {
      return Optional.empty();
    }
    write(config.fileOf(added), "{\"proxy\": null}".getBytes(UTF_8));
    // Undone in reverse, so every gate has ended by then and cannot save into it again.
    undo.push(() -> SecretsHome.deleteLogins(added));
    removeAtEnd(layout.gateUser(), layout.gateHome().resolve("sessions/" + name + ".used"));
    return Optional.of(added);
  }

  private void write(Path file, byte[] content) throws IOException {
    SafeFiles.replace(file, content, SafeFiles.PUBLIC);
    undo.push(() -> Files.delete(file));
  }

  private boolean hasAllProfiles(String user) {
    try {
      return isCaller(user) && Grants.of(layout.install(), user).allows(id);
    } catch (Failure revoked) {
      return false;
    }
  }

  private boolean isCaller(String user) {
    return Host.groupsOf(user).contains(layout.group());
  }

  /** A caller as whom no agent runs. Only root can add one. */
  String temporaryCaller() {
    if (isCaller(id)) {
      return id;
    }
    if (Programs.output(
            "/usr/sbin/useradd",
            "--system",
            "--no-user-group",
            "--gid",
            layout.group(),
            "--shell",
            "/usr/sbin/nologin",
            id)
        .isEmpty()) {
      throw new Failure("cannot add a temporary caller; run: secure-browser status");
    }
    undo.push(() -> Programs.output("/usr/sbin/userdel", id));
    undo.push(() -> Programs.output(layout.install() + "/setup/grant.sh", "--forget", id));
    Programs.output(layout.install() + "/setup/grant.sh", "--temporary", id);
    return id;
  }
}
