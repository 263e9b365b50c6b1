package securebrowser.cli.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import securebrowser.admin.proof.ProofMessages;
import securebrowser.admin.proof.ProofMessages.Canary;
import securebrowser.cli.client.GateClient;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.LoginRunner;
import securebrowser.cli.client.Sudo;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.config.Layout;
import securebrowser.console.Host;
import securebrowser.console.JsonOutput;

/**
 * The sites and the gate of one demo or verification, and the line to the command that started it.
 */
final class ProofSession implements AutoCloseable {
  final Layout layout = Host.layout();
  final Sudo sudo = Sudo.of(layout);
  final String id;
  private final ProfileName profile;
  private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

  ProofSession(String id, ProfileName profile) {
    this.id = id;
    this.profile = profile;
    // On Ctrl-C too, since root removes the logins once this process has ended.
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  GateConnection gate() {
    GateConnection gate =
        GateClient.start(
            sudo, List.of("--profile=" + profile, "--task=" + id, "--throwaway"), "secure-browser");
    closers.push(gate::close);
    return gate;
  }

  /** A site whose session {@code script} can read, or not. */
  CanarySite serve(boolean script) throws IOException {
    CanarySite site = new CanarySite(Canary.name(id, script), script);
    closers.push(site::close);
    return site;
  }

  /** Has root register a site, signs in, and returns the line that the login printed. */
  String signIn(CanarySite site, boolean guarded) throws IOException {
    tell(ProofMessages.SITE, site.describe(guarded));
    if (System.in.read() < 0) {
      throw new Failure("the site was not registered");
    }
    LoginRunner.Result result = new LoginRunner(sudo).run(site.name);
    if (result.status() != 0) {
      throw new Failure((result.out() + result.err()).strip());
    }
    return result.out().strip();
  }

  Path sessionFile() {
    return layout.sessionFile(profile);
  }

  void say(String text) {
    tell(ProofMessages.SAY, text);
  }

  static void tell(String word, Object message) {
    System.out.println(word + " " + JsonOutput.of(message));
  }

  @Override
  public synchronized void close() {
    closers.forEach(Runnable::run);
    closers.clear();
  }
}
