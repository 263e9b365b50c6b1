package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Person;

/** A passkey is made by a person, and answers only the helper on a registered origin. */
class PasskeysTest {
  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final String parent = "corp" + Text.randomHex(4) + ".localhost";
  private final App app = new App("app." + parent);
  private final App sibling = new App("other." + parent);

  @AfterEach
  void stop() {
    app.close();
    sibling.close();
  }

  @Test
  void passkeyAddedInTheSettings_isLentToNoSiblingHost_andNotToTheAgent() {
    String create =
        "navigator.credentials.create({publicKey: {challenge: new Uint8Array(16), rp: {id: '%s', name: 'x'}, user: {id: new Uint8Array(8), name: 'x', displayName: 'x'}, pubKeyCredParams: [{type: 'public-key', alg: -7}], authenticatorSelection: {residentKey: 'required'}}}).then(key => fetch('/made', {method: 'POST', body: key.id}))";
    String ask =
        "<h1>Use your passkey</h1><script>fetch('/asked'); navigator.credentials.get({publicKey: {challenge: new Uint8Array(16), rpId: '%s'}}).then(key => fetch('/got', {method: 'POST', body: key.id})).then(() => location = '/')</script>"
            .formatted(parent);
    app.home =
        App.HOME
            + "<button style='position:fixed;inset:200px 0 0;width:100%' onclick=\""
            + create.formatted(parent)
            + "\">Add</button>";
    app.page("/made", "");
    String site = machine.site(profile, app, "");
    machine.dev("secure-browser login " + site + " --passkey").failed(2);
    try (Person person = new Person(machine, "login " + site + " --human --passkey")) {
      person.typeCode();
      person.page.waitForSelector("#screen");
      person.click(600, 400);
      assertThat(person.lineWith("OK ")).contains("session saved");
    }
    String id = app.visitsTo("/made").get(0).body();
    app.on("/got", visit -> (visit.body().equals(id) ? app.admit(visit) : visit).html(""));

    app.form = "<script>location = '" + sibling.page("/ask", ask) + "'</script>";
    machine.dev("secure-browser logout " + site).ok();
    assertThat(machine.login(site).failed(1)).contains("origin mismatch");
    assertThat(sibling.visitsTo("/asked")).isNotEmpty();
    assertThat(sibling.visitsTo("/got")).isEmpty();

    app.form = ask;
    machine.root("secure-browser site set " + site + " secrets human --yes").ok();
    assertThat(machine.login(site).ok()).endsWith("session saved");
    assertThat(app.visitsTo("/got")).hasSize(1);

    int asked = app.visitsTo("/asked").size();
    try (Agent agent = machine.agent(profile)) {
      agent.open(app.page("/again", ask));
      agent.call("browser_wait_for", "time", 2);
    }
    assertThat(app.visitsTo("/asked")).hasSize(asked + 1);
    assertThat(app.visitsTo("/got")).hasSize(1);
  }
}
