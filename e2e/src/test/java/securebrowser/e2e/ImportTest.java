package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.RealApp;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;

/** {@code login SITE --import}. The formats are tried in the sign-in's own tests. */
class ImportTest {
  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();
  private final String site = machine.site(profile, app, "'secrets': 'human'");
  private final String file = "/home/dev/" + Text.randomHex(4) + ".json";
  private final String command = "secure-browser login " + site + " --import ";

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void fileGivesOnlyTheSitesSession_whichIsMasked_andOutlivesAFailedImport() {
    String others = "C" + Text.randomHex(12);
    String stored = "T" + Text.randomHex(12);
    app.home =
        App.HOME
            + "<p>"
            + app.session
            + "<p id=t><script>t.append(!!localStorage.access_token)</script>";
    machine
        .dev(
            "cat >" + file,
            """
            {"cookies": [{"name": "sid", "value": "%s", "domain": "%s", "httpOnly": true},
                         {"name": "sid", "value": "%s", "domain": "bank.test", "httpOnly": true}],
             "origins": [{"origin": "%s", "localStorage": [{"name": "access_token", "value": "%s"}]}]}"""
                .formatted(app.session, app.host, others, app.origin(), stored))
        .ok();

    Run imported = machine.root("SUDO_USER=dev " + command + file);
    assertThat(imported.ok()).isEqualTo("OK " + site + ": signed in, session saved");
    assertThat(imported.err()).contains("Now delete '" + file, "can read that profile");
    assertThat(machine.root(command + "- --explain", "Cookie: sid=" + others).failed(1))
        .contains("FAILED " + site + ": nothing was imported", "asks a browser with that session")
        .doesNotContain(others);

    assertThat(machine.root("grep -rls %s ~pwagent".formatted(app.session)).ok())
        .endsWith("storage-state.json")
        .hasLineCount(1);
    assertThat(machine.root("grep -rls %s ~pwagent ~pwlogin".formatted(others)).out()).isEmpty();
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(app.origin())).contains("Welcome", "true").doesNotContain(app.session);
      assertThat(agent.error("browser_evaluate", "function", "() => localStorage.access_token"))
          .doesNotContain(stored);
    }
  }

  @Test
  void pasteIsHidden_mayBeLong_andIsNeverRun() {
    app.home = App.HOME + "<p id=t><script>t.append('Script sees: ', document.cookie)</script>";
    String paste =
        "curl '%s/' \\\n  -H \"x: $(touch %s)\" \\\n  -b 'a=%s; b=%3$s; csrftoken=1; __Host-c=2; sid=%s'\n"
            .formatted(app.origin(), file, "x".repeat(3000), app.session);
    assertThat(atATerminal("sid=half\u0003")).contains(" icanon", " echo ").doesNotContain("half");
    String screen = atATerminal(paste + "\u0004");

    assertThat(screen).contains("OK " + site, " icanon", " echo ").doesNotContain(app.session);
    machine.root("test -e " + file).failed(1);
    assertThat(app.visits).anyMatch(visit -> visit.header("Cookie").contains("__Host-c=2"));
    try (Agent agent = machine.agent(profile)) {
      assertThat(agent.open(app.origin())).containsPattern("(?m)Script sees: csrftoken=1\"?$");
      agent.error("browser_evaluate", "function", "() => document.cookie");
    }
  }

  @Test
  void onlyRootImports_andOnlyWhatThePersonCanRead() {
    String header = "sid=" + app.session;
    assertThat(machine.dev(command + "-", header).failed(2)).contains("needs real sudo");
    String passwordless = "sudo -n -u pwagent %s/bin/login %s --import";
    machine.dev(passwordless.formatted(Machine.INSTALL, site), header).failed(2);

    machine.root("umask 077; cat >%s; ln -s %1$s %1$s.link".formatted(file), header).ok();
    machine.dev("mkfifo " + file + ".fifo").ok();
    assertThat(machine.root("SUDO_USER=dev " + command + file).failed(1))
        .contains("no regular file which dev can read");
    for (String odd : new String[] {file + ".link", file + ".fifo", "/dev/zero"}) {
      assertThat(machine.root(command + odd).failed(1)).contains("no regular file");
    }
    assertThat(machine.root(command + "- </dev/zero").failed(1)).contains("limit of 16 MiB");
    assertThat(app.visits).isEmpty();
  }

  @Test
  @Tag("long")
  void scriptIsRefused_ifTheSiteKeepsThePasswordWhereScriptReads() {
    String password = "P" + Text.randomHex(8);
    String own = machine.profile("{}");
    String name = machine.site(own, app.origin(), App.USER, password, "");
    String export =
        """
        [{"name": "sid", "value": "%s", "domain": "%s", "httpOnly": true},
         {"name": "saved", "value": "%s", "domain": "%2$s", "httpOnly": false}]""";
    String importing = "secure-browser login " + name + " --import -";
    String script = "() => 'Length ' + document.cookie.length";

    machine.root(importing, export.formatted(app.session, app.host, "dark")).ok();
    try (Agent agent = machine.agent(own)) {
      agent.open(app.origin());
      assertThat(agent.call("browser_evaluate", "function", script)).contains("Length 10");
    }
    machine.root(importing, export.formatted(app.session, app.host, password)).ok();
    try (Agent agent = machine.agent(own)) {
      agent.open(app.origin());
      agent.error("browser_evaluate", "function", script);
    }
  }

  @Test
  @Tag("long")
  void parentDomainsCookieIsKeptOnlyIfNeeded_amongThousands() {
    try (App secure = new App("app.d" + Text.randomHex(4) + ".localhost", true)) {
      machine.trust(secure.certificate());
      String name = machine.site(profile, secure, "'secrets': 'human'");
      String needless = "C" + Text.randomHex(12);
      String parent = secure.host.substring("app".length());
      String cookie = "{'name': '%s', 'value': '%s', 'domain': '%s', 'httpOnly': true%s},\n";
      StringBuilder all = new StringBuilder("[");
      for (int n = 0; n < 30_000; n++) {
        all.append(cookie.formatted("c", needless.repeat(12), ".site" + n + ".test", ""));
      }
      String partition =
          ", 'partitionKey': {'topLevelSite': 'https://" + parent.substring(1) + "'}";
      all.append(cookie.formatted("sid", secure.session, parent, ", 'sameSite': 'no_restriction'"))
          .append(cookie.formatted("mail", needless, "mail" + parent, ""))
          .append(cookie.formatted("__Host-a", "1", secure.host, partition))
          .append(cookie.formatted("__Secure-b", "a b,\\'é", secure.host, ""));

      machine
          .root(
              "secure-browser login " + name + " --import -",
              all.toString().replace('\'', '"') + "]")
          .ok();
      assertThat(machine.root("grep -rls %s ~pwagent".formatted(needless)).out()).isEmpty();
      assertThat(machine.login(name).ok()).endsWith("existing session reused");
      assertThat(secure.visits)
          .anyMatch(visit -> visit.header("Cookie").matches("(?=.*__Host-a)(?=.*__Secure-b).*"));
    }
  }

  @Test
  @Tag("long")
  void giteasSession_fromCurlsCookieJarOrItsHeader_canWrite() throws IOException {
    try (RealApp gitea = new RealApp("gitea")) {
      String name = machine.site(profile, gitea.origin, App.USER, "unused", "'secrets': 'human'");
      String signIn =
          """
          page() { curl -sS --noproxy '*' -b %1$s -c %1$s "$@" %2$s/user/login; }
          token=$(page | grep -oPm1 'name="_csrf" value="\\K[^"]+')
          page -d "_csrf=$token" -d user_name=%3$s -d password=%4$s
          awk 'NF == 7 {printf "%%s=%%s; ", $6, $7}' %1$s >%1$s.header""";
      machine.dev(signIn.formatted(file, gitea.origin, App.USER, gitea.password)).ok();
      for (String kind : new String[] {"", ".header"}) {
        machine
            .root("SUDO_USER=dev secure-browser login " + name + " --import " + file + kind)
            .ok();
        try (Agent agent = machine.agent(profile)) {
          agent.open(gitea.origin + "/repo/create");
          agent.call("browser_type", "target", "#repo_name", "text", "made" + kind);
          agent.click("button:has-text('Create Repository')");
          assertThat(agent.open(gitea.origin + "/tester/made" + kind)).contains("Quick Guide");
        }
      }
    }
  }

  /** What the screen shows after these keys, up to the terminal's settings at the end. */
  private String atATerminal(String keys) {
    // A test run in the background inherits an ignored SIGINT, which no terminal's shell has.
    String session =
        "env --default-signal=INT script -qec 'trap : INT; " + command + "-; stty -a' /dev/null";
    StringBuilder screen = new StringBuilder();
    try (Wire terminal = new Wire(machine.asRoot(session))) {
      assertThat(terminal.line()).contains("Ctrl-D");
      terminal.send(keys.getBytes(UTF_8));
      while (screen.indexOf("icanon") < 0) {
        screen.append(terminal.line());
      }
    }
    return screen.toString();
  }
}
