package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/**
 * What each release stored still opens. A new release adds a directory, and never edits an old one.
 */
class StoredFormatsTest {
  private static final Path STORED = Machine.PROJECT.resolve("e2e/src/test/resources/stored");

  @ParameterizedTest
  @ValueSource(strings = "0.1.0")
  void opensWhole(String release) {
    try (Machine machine = Machine.installed();
        App app = new App("stored.localhost")) {
      machine
          .root(
              """
          cd %s; cp -r install/. /opt/secure-browser; chmod -R go-w /opt/secure-browser/{*.d,config.json,hooks/mode}
          cp -r secrets-user/. ~pwagent; chown -R pwagent: ~pwagent; chmod -R go= ~pwagent; cp -r caller/. ~dev; chown -R dev: ~dev
          /opt/secure-browser/setup/configure.sh"""
                  .formatted(STORED.resolve(release)))
          .ok();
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

      // The fixture's port is long gone, and storage belongs to an origin.
      machine
          .root(
              "sed -i 's/stored.localhost:[0-9]*/stored.localhost:"
                  + app.port()
                  + "/g' /opt/secure-browser/{sites,flows}.d/*.json ~pwagent/.browser-profile/*.json")
          .ok();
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
  }
}
