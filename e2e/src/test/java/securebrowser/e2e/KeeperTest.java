package securebrowser.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/**
 * The keeper against a child that has been taken over. On a system of its own, the children's Java
 * is replaced by a script that sends the lines of /etc/asks, notes the answers, and then tries to
 * stay.
 */
class KeeperTest {
  private static final String STAND_IN =
      """
      #!/bin/bash
      case "$*" in
        *SignInMain* | *'GateMain serve'*) ;;
        *) exec JAVA "$@" ;;
      esac
      trap '' TERM PIPE
      while read -r ask <&3; do echo "$ask"; read -r answer; echo "$answer" >>/tmp/answers; done 3</etc/asks
      while :; do sleep 1; done
      """;
  private static final String SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
  private static final String GIVE_UP = "stop {\"needsHuman\": false, \"detail\": \"done\"}";

  private static Machine machine;
  private static App app;
  private static String profile;

  private final String password = Text.randomHex(8);
  private final String site =
      machine.site(
          "default",
          "https://own.example",
          "me",
          password,
          "'secrets': {'password': 'local:NAME.password', 'totp': 'local:seed'}");

  @BeforeAll
  static void start() {
    machine = Machine.installed();
    app = new App();
    profile = machine.signedIn(app, "{}", "");
    machine.secret("seed", SEED);
    machine
        .root(
            "cd "
                + Machine.INSTALL
                + "; . ./install.env; sed \"s|JAVA|$JAVA|\" >/usr/local/bin/taken; chmod 755 /usr/local/bin/taken; echo JAVA=/usr/local/bin/taken >>install.env",
            STAND_IN)
        .ok();
  }

  @AfterAll
  static void stop() {
    if (machine != null) {
      machine.close();
      app.close();
    }
  }

  @AfterEach
  void childIsGone() {
    Machine.eventually(
        "the child is ended",
        () -> machine.root("pgrep -u pwagent,pwlogin,pwgate -f 'take[n]|jav[a]'").out().isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      password {"site": "other"}           | a malformed request to password
      seed {}                              | an unlisted request
      load {}                              | asking load out of turn
      begin {}                             | asking begin out of turn
      hand-off-line {}                     | asking hand-off-line out of turn
      """)
  void signInThatAsksForMoreIsEnded(String ask, String reason) {
    asks("begin {}", ask, "password {}");
    assertThat(machine.login(site).failed(1))
        .startsWith("FAILED " + site + ": the keeper ended its child for " + reason);
    assertThat(answers())
        .contains("own.example")
        .doesNotContain(password, SEED, app.password, app.session);
    assertThat(machine.root("secure-browser log -n 3").ok()).contains(reason);
  }

  @Test
  void signInGetsItsOwnPasswordAndACode_onceEach_andNonePastTheBackOff() {
    asks("begin {}", "code {}", "password {}", "password {}");
    for (int i = 0; i < 3; i++) {
      // Otherwise the keeper would wait for the seed's next code.
      machine.root("rm -f ~pwagent/codes/*-*").ok();
      assertThat(machine.login(site).failed(1)).contains("asking password out of turn");
      assertThat(answers())
          .containsOnlyOnce(password)
          .containsPattern("ok \"\\d{6}\"")
          .doesNotContain(SEED);
    }
    asks("begin {}", "password {}", GIVE_UP);
    assertThat(machine.login(site).failed(1)).contains("done");
    assertThat(answers()).contains("failed \"backing off").doesNotContain(password);
  }

  @Test
  void gateGetsOnlyItsOwnProfile() {
    asks("load {}", "password {}");
    assertThat(gate(profile)).contains("asking password out of turn");
    assertThat(answers()).contains(app.session).doesNotContain(app.password);

    asks("load {}", "load {\"profile\": \"" + profile + "\"}", "load {}");
    assertThat(gate("default")).contains("a malformed request to load");
    assertThat(answers()).containsOnlyOnce("signIns").doesNotContain(app.session);
  }

  @Test
  void eachUserReadsOnlyItsOwn() {
    String token = Machine.SECRETS_HOME + "/.config/op/service-token";
    String state = Machine.SECRETS_HOME + "/.browser-profiles/" + profile + "/storage-state.json";
    String seed = Machine.SECRETS_HOME + "/.local-secrets/seed";
    String staged = machine.dev("echo x >staged; secure-browser put staged").ok();
    Map.of(
            "pwagent",
            List.of(token, state, seed),
            "pwgate",
            List.of(staged),
            "pwlogin",
            List.<String>of(),
            "pwbrowser",
            List.<String>of())
        .forEach(
            (user, readable) -> {
              String tries =
                  Stream.of(token, state, seed, staged)
                      .map(file -> "cat " + file + " >/dev/null && echo " + file)
                      .collect(joining("; "));
              assertThat(
                      machine
                          .root("runuser -u " + user + " -- sh -c '" + tries + "'")
                          .out()
                          .lines())
                  .as(user)
                  .containsExactlyElementsOf(readable);
              assertThat(
                      machine
                          .root(
                              "runuser -u "
                                  + user
                                  + " -- sudo -n -l -u pwagent "
                                  + Machine.INSTALL
                                  + "/bin/login")
                          .status())
                  .as(user)
                  .isEqualTo(1);
            });
    machine.dev("sudo -n -l -u pwagent " + Machine.INSTALL + "/bin/login").ok();
    machine.dev("sudo -n -u pwgate " + Machine.CODE + "/bin/gate watch").failed(1);
  }

  @Test
  void earlierGateUserIsNoCaller() {
    machine
        .root(
            "useradd -r -c secure-browser -G browseragent earlier && "
                + Machine.INSTALL
                + "/setup/grant.sh")
        .ok();
    String mayLogIn = "sudo -n -l -u pwagent -U %s " + Machine.INSTALL + "/bin/login";
    machine.root(mayLogIn.formatted("dev")).ok();
    machine.root(mayLogIn.formatted("earlier")).failed(1);
  }

  @Tag("long")
  @Test
  void installerOutlivesAGateThatDoesNotStart() {
    machine
        .root(
            """
   cd %s; cp install.env /tmp/kept; trap 'cp /tmp/kept install.env' EXIT
   printf '#!/bin/sh\\ncase "$*" in *tool-cache) exec /usr/bin/java "$@" ;; esac; exit 1' | install -m 755 /dev/stdin /usr/local/bin/broken
   echo JAVA=/usr/local/bin/broken >>install.env
   for run in 1 2 3; do timeout 120 setup/cache.sh; [ $? != 124 ] || exit 1; done
   """
                .formatted(Machine.INSTALL))
        .ok();
  }

  /** What a gate's launcher prints before it ends by itself. */
  private static String gate(String name) {
    Run run = machine.dev(Machine.GATE + " --profile " + name);
    assertThat(run.status()).isNotZero();
    return run.err();
  }

  private static void asks(String... lines) {
    machine.root("cat >/etc/asks; rm -f /tmp/answers", String.join("\n", lines) + "\n").ok();
  }

  private static String answers() {
    return machine.root("cat /tmp/answers && rm /tmp/answers").ok();
  }
}
