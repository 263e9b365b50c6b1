package securebrowser.cli.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.GateClient;
import securebrowser.cli.client.LoginRunner;
import securebrowser.cli.client.Sudo;
import securebrowser.cli.system.Host;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Text;
import securebrowser.common.config.Config;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.os.SafeFiles;
import securebrowser.keeper.logins.LoginFiles;

/** What a demo or a verification adds to the system. All of it is removed again, on Ctrl-C too. */
final class TemporaryParts implements AutoCloseable {
  private interface Undo {
    void run() throws IOException, InterruptedException;
  }

  final Layout layout = Host.layout();
  final String id = "demo-" + Text.randomHex(3);
  private final Deque<Undo> undo = new ConcurrentLinkedDeque<>();
  private final ProfileName profile;
  private final Optional<String> caller;

  /** Root gets a caller and a profile of its own; anyone else is the caller. */
  TemporaryParts() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    caller =
        Host.isRoot()
            ? Optional.of(Host.sudoer().filter(this::isCaller).orElseGet(this::temporaryCaller))
            : Optional.empty();
    profile = ownProfile();
  }

  String caller() {
    return caller.orElse(System.getProperty("user.name"));
  }

  Sudo sudo() {
    return new Sudo(layout, caller);
  }

  GateConnection gate() {
    GateConnection gate = GateClient.start(sudo(), List.of("--profile=" + profile, "--task=" + id));
    undo.push(() -> Host.output("rm", "-rf", "--", layout.exchange().resolve(id).toString()));
    undo.push(gate::close);
    return gate;
  }

  CanarySite serve(String name, boolean httpOnly) throws IOException {
    CanarySite site = new CanarySite(name + ".localhost", httpOnly);
    undo.push(site::close);
    return site;
  }

  /**
   * Registers a site with the built-in store, signs in as the caller, and returns the helper's
   * line.
   */
  String signIn(String name, CanarySite site) throws IOException, InterruptedException {
    Json secrets = Json.object();
    for (Map.Entry<String, String> secret :
        Map.of("username", CanarySite.USER, "password", site.password).entrySet()) {
      String key = name + "." + secret.getKey();
      Host.person(secret.getValue().getBytes(UTF_8), "secret-set", key);
      undo.push(() -> Host.person("secret-rm", key));
      secrets.put(secret.getKey(), "local:" + key);
    }
    write(
        layout.sites().resolve(name + ".json"),
        Json.object()
            .put("origin", site.origin())
            .put("secrets", secrets)
            .put("profile", profile.value()));
    undo.push(() -> Host.person("forget", name));
    LoginRunner.Result result = new LoginRunner(sudo()).run(name);
    if (result.status() != 0) {
      throw new Failure((result.out() + result.err()).strip());
    }
    return result.out().strip();
  }

  /** Runs a program as the caller; empty if it fails. */
  Optional<String> asCaller(String... command) {
    return Host.output(
        Stream.concat(
                caller.stream().flatMap(user -> Stream.of("sudo", "-n", "-u", user, "--")),
                Stream.of(command))
            .toArray(String[]::new));
  }

  Path sessionFile() {
    return LoginFiles.directoryOf(layout, profile).resolve("storage-state.json");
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

  private ProfileName ownProfile() throws IOException {
    Config config = new Config(layout);
    try {
      if (Host.isRoot()) {
        ProfileName own = config.choose(Optional.of(new ProfileName(id)));
        write(layout.profiles().resolve(id + ".json"), Json.object().put("proxy", Json.NULL));
        undo.push(() -> Host.person("profile-rm", id));
        return own;
      }
    } catch (Failure forced) {
      // force_profile leaves only the default.
    }
    return config.choose(Optional.empty());
  }

  private void write(Path file, Json content) throws IOException {
    SafeFiles.replace(file, content.pretty().getBytes(UTF_8), SafeFiles.PUBLIC);
    undo.push(() -> Files.delete(file));
  }

  private boolean isCaller(String user) {
    return Host.groupsOf(user).contains(layout.group());
  }

  private String temporaryCaller() {
    if (Host.output(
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
    undo.push(() -> Host.output("/usr/sbin/userdel", id));
    return id;
  }
}
