package securebrowser.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import securebrowser.common.Text;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;

/**
 * An https site at an address that counts as public. The address is one that is reserved for
 * documentation, and exists only in a network namespace with no way out.
 */
final class RemoteSite implements AutoCloseable {
  private static final String ADDRESS = "198.51.100.7";
  private static final String START =
      """
      set -e; PATH=$PATH:/usr/sbin
      ip link set lo up
      ip address add $ADDRESS/32 dev lo
      PEM=$(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - \\
        -subj /CN=$HOST -addext subjectAltName=DNS:$HOST 2>/dev/null) exec node -e "$0"
      """;

  private final String host = "r" + Text.randomHex(4) + ".test";
  final String origin = "https://" + host;
  private final String password = Text.randomHex(8);
  private final Machine machine;
  private final Wire server;

  RemoteSite(Machine machine) {
    this.machine = machine;
    server =
        new Wire(
            List.of(
                "env",
                "ADDRESS=" + ADDRESS,
                "HOST=" + host,
                "PASSWORD=" + password,
                "unshare",
                "--net",
                "bash",
                "-c",
                START,
                Machine.resource("remote-site.js")));
    String certificate = server.line();
    assertThat(certificate).as("the site starts").startsWith("-----BEGIN CERTIFICATE");
    machine.trust(certificate.replace("\\n", "\n"));
    machine.root("echo " + ADDRESS + " " + host + " >>/etc/hosts").ok();
  }

  /** As {@link Machine#asDev}, in the site's network. */
  List<String> asDev(String script) {
    return Stream.concat(
            Stream.of("nsenter", "-n", "-t", Long.toString(server.process.pid())),
            machine.asDev(script).stream())
        .toList();
  }

  void signIn(String profile) {
    String site = machine.site(profile, origin, App.USER, password, "");
    Run.of(asDev("secure-browser login " + site), "").ok();
  }

  @Override
  public void close() {
    server.close();
  }
}
