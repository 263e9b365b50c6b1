package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/**
 * What each release stored still opens. A new release adds a directory, and never edits an old one.
 */
class StoredFormatsTest {
  private static final Path STORED = Machine.PROJECT.resolve("e2e/src/test/resources/stored");

  @Test
  void of010() {
    try (Machine machine = Machine.installed();
        App app = new App("stored.localhost")) {
      restore(machine, "0.1.0", app);
      assertFirstFormatsOpen(machine, app);
    }
  }

  @Test
  void of020() {
    try (Machine machine = Machine.installed();
        App app = new App("stored.localhost");
        App basic = new App("basic.localhost");
        App sso = new App("sso.localhost")) {
      restore(machine, "0.2.0", app, basic, sso);
      assertFirstFormatsOpen(machine, app);
      assertRulesHold(machine, app);
      assertHttpLoginIsSent(machine, basic);
      assertFailuresAreRemembered(machine, sso);
      assertKeeperHasItsNotes(machine);
    }
  }

  private static void restore(Machine machine, String release, App... apps) {
    machine
        .root(
            """
            set -e; cd %s; cp -r install/. /opt/secure-browser; chmod -R go-w /opt/secure-browser/{*.d,config.json,hooks/mode}
            give() { [ ! -d $1 ] || tar c -C $1 . | runuser -u $2 -- sh -c 'umask 077; tar x -C ~ --no-overwrite-dir'; }
            give secrets-user pwagent; give gate-user pwgate; give caller dev
            rm -r /opt/secure-browser/{callers.d,exchange-users}
            /opt/secure-browser/setup/configure.sh"""
                .formatted(STORED.resolve(release)))
        .ok();
    // The fixture's ports are long gone, and storage belongs to an origin.
    for (App app : apps) {
      machine
          .root(
              "find /opt/secure-browser/*.d ~pwagent/.browser-profile* -name '*.json' -exec sed -i 's/%s:[0-9]*/%1$s:%d/g' {} +"
                  .formatted(app.host, app.port()))
          .ok();
    }
  }

  private static void assertFirstFormatsOpen(Machine machine, App app) {
    assertThat(
            machine
                .dev(
                    "secure-browser sites; secure-browser profile ls; secure-browser guard; secure-browser log -n 9999; secure-browser network show kept")
                .ok())
        .containsPattern("stored .* signed in")
        .contains("work", "enforce", "browser_navigate", "/rotate")
        .doesNotContain("broken", "damaged");
    assertThat(machine.root("secure-browser login stored --check-secrets").ok()).startsWith("OK");
    assertThat(machine.dev("secure-browser login vaulted --check-secrets").failed(1))
        .contains("rejected the service-account token");
    assertThat(machine.root("cat ~pwagent/op-calls").ok())
        .as("the remembered ids are used")
        .startsWith("1 ");

    app.page(
        "/",
        "<script>fetch('/sent', {method: 'POST', body: localStorage.kept + ' ' + sessionStorage.kept})</script><h1>here</h1>");
    assertThat(machine.dev("secure-browser run heading").ok()).contains("here");
    assertThat(app.visitsTo("/sent"))
        .singleElement()
        .satisfies(
            visit -> {
              assertThat(visit.body()).isEqualTo("local tab");
              assertThat(visit.header("Cookie")).isEqualTo("sid=rotated-fixture-value");
              assertThat(visit.header("Accept-Language")).startsWith("en-GB");
            });
  }

  private static void assertRulesHold(Machine machine, App app) {
    assertThat(machine.dev("secure-browser log -n 9999").ok()).contains("/settings/x");
    String notes =
        app.page(
            "/notes",
            "<script>indexedDB.open('kept').onsuccess = e => e.target.result.transaction('notes').objectStore('notes').get('key').onsuccess = e => document.body.append('kept: ' + e.target.result)</script><body>");
    try (Agent agent = machine.agent("reader")) {
      agent.open(notes);
      agent.call("browser_wait_for", "text", "kept: note");
      assertThat(agent.error("browser_navigate", "url", app.origin() + "/settings/a"))
          .contains("deny * /settings/*");
      assertThat(agent.error("browser_navigate", "url", app.origin() + "/private"))
          .contains("profile reader");
    }
  }

  private static void assertHttpLoginIsSent(Machine machine, App app) {
    String login =
        "Basic " + Base64.getEncoder().encodeToString("demo:fixture-password".getBytes(UTF_8));
    app.on(
        "/",
        visit -> {
          if (visit.header("Authorization").equals(login)) {
            visit.html(App.HOME);
          } else {
            visit.with("WWW-Authenticate", "Basic realm=x").send(401, new byte[0]);
          }
        });
    assertThat(machine.dev("secure-browser page --profile team content " + app.origin()).ok())
        .contains("Welcome");
  }

  private static void assertFailuresAreRemembered(Machine machine, App sso) {
    JsonNode row = machine.row("sso");
    assertThat(row.path("account").asText()).isEqualTo("demo");
    assertThat(row.path("passkey").asBoolean()).isTrue();
    assertThat(row.path("last_failure").asText()).contains("one of human_signals");

    // This page has no such signal, so the words come from the note of the last renewal.
    try (Agent agent = machine.agent("team")) {
      assertThat(agent.result("browser_navigate", "url", sso.origin()).toString())
          .contains("one of human_signals");
    }
  }

  private static void assertKeeperHasItsNotes(Machine machine) {
    // The counts belong to one edition of the site file, which is its time.
    String edition = machine.root("cat ~pwagent/attempts/sso.json").json().path("edition").asText();
    machine.root("touch -d " + edition + " " + Machine.INSTALL + "/sites.d/sso.json").ok();
    String codes = machine.root("cat ~pwagent/codes/*-*").ok();

    List<String> signIn =
        ask(machine, "sign-in sso", "begin {}", "passkeys {}", "password {}", "code {}");
    assertThat(signIn.get(0)).contains("sso-fixture-value", "provider-fixture-value", "\"proof\"");
    assertThat(signIn.get(1)).contains("\"account\":\"demo\"", "privateKey");
    assertThat(signIn.get(2)).isEqualTo("ok \"fixture-password\"");
    assertThat(signIn.get(3)).matches("ok \"\\d{6}\"");
    assertThat(machine.root("cat ~pwagent/attempts/sso.json").json().at("/PASSWORD/count").asInt())
        .isEqualTo(2);
    assertThat(machine.root("cat ~pwagent/codes/*-*").ok())
        .as("the seed's one file")
        .matches("\"[^\"]+\"")
        .isNotEqualTo(codes);

    assertThat(ask(machine, "sign-in stored", "begin {}", "step-secret 0"))
        .endsWith("ok \"fixture-pin\"");
    assertThat(
            ask(
                machine,
                "gate default",
                "is-password \"fixture-password\"",
                "fill {\"site\": \"stored\", \"name\": \"key\"}"))
        .containsExactly("ok true", "ok \"fixture-store-token\"");
  }

  /** Root takes the place of a keeper's child. */
  private static List<String> ask(Machine machine, String child, String... requests) {
    return machine
        .root(Machine.INSTALL + "/bin/person stand-in " + child, String.join("\n", requests) + "\n")
        .ok()
        .lines()
        .toList();
  }
}
