package securebrowser.cli.client;

import java.util.stream.Stream;
import securebrowser.console.CodedFailure;

/** Why the forced command did not answer, from ssh's exit status and its words. */
final class SshFailure {
  /** The status with which ssh reports a failure of its own. */
  static final int OWN_STATUS = 255;

  private SshFailure() {}

  static CodedFailure of(SshHost host, Ssh.Exit exit) {
    return new CodedFailure(CodedFailure.SSH_FAILED, words(host, exit.status(), exit.errors()));
  }

  private static String words(SshHost host, int status, String errors) {
    String said = Transport.lastLine(errors);
    String ssh = "ssh " + String.join(" ", host.arguments());
    String grant = "sudo secure-browser grant USER --ssh-key KEY.pub";
    if (said.startsWith("setsid: ")) {
      return "cannot start ssh; install OpenSSH's client, or put it on PATH";
    }
    if (status != OWN_STATUS) {
      return errors.contains(SshWords.MARK)
          ? "the key that ssh used has a shell on %s, which an agent could use too; admit a new key there with: %s, and name it in ~/.ssh/config with IdentityFile and IdentitiesOnly yes"
              .formatted(host, grant)
          : "%s accepted the key, but its secure browser did not answer (%s); there, run: secure-browser status, and: %s"
              .formatted(host, said.isEmpty() ? "status " + status : said, grant);
    }
    if (errors.contains("HOST IDENTIFICATION HAS CHANGED")) {
      return "the host key of %s has changed, so this may be another machine; ask its owner, and only then follow what this prints: %s sites"
          .formatted(host, ssh);
    }
    if (errors.contains("Host key verification failed")) {
      return "the host key of %s is not known here; in a terminal, check its fingerprint and accept it: %s sites"
          .formatted(host, ssh);
    }
    if (Stream.of("Permission denied (", "Too many authentication failures")
        .anyMatch(errors::contains)) {
      return "%s refused the key; admit it there with: %s. Here, name the user and the key in ~/.ssh/config; a key with a passphrase works only from an ssh-agent"
          .formatted(host, grant);
    }
    if (Stream.of("ssh: connect to host", "ssh: Could not resolve", "Connection ")
        .anyMatch(errors::contains)) {
      return "cannot reach %s (%s); check its name and port, the network, and that sshd runs there"
          .formatted(host, said);
    }
    return "ssh failed (%s); see why with: ssh -v %s sites"
        .formatted(said, String.join(" ", host.arguments()));
  }
}
