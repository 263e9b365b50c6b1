package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** Tier 2: what a site itself shows. */
class MaskingTest {
  private final Machine machine = Machine.shared();
  private final App app = new App();

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void sessionIsMaskedInEveryOutput_andOrdinaryValuesAreNot() {
    app.on(
        "/session",
        visit ->
            app.admit(visit)
                .with("Set-Cookie", "lang=en-US; HttpOnly")
                .with("Set-Cookie", "user=tester_one; HttpOnly")
                .with("Set-Cookie", "project=7f3a9c2e41b8; HttpOnly")
                .redirect("/"));
    String encoded = Base64.getEncoder().encodeToString(("x" + app.session).getBytes(UTF_8));
    app.on(
        "/api",
        visit ->
            visit
                .with("Content-Type", "application/json")
                .with("X-Auth-Token", "short")
                .send(200, ("{\"echo\": \"" + encoded + "\"}").getBytes(UTF_8)));
    String url =
        app.page(
            "/leak",
            """
        <title>@</title><p>en-US tester_one 7f3a9c2e41b8 @</p><a href=/x?s=@>link</a><i>@</i><i>@</i><button onclick="alert('@')">b</button>
        <script>console.error('@'); fetch('/api?s=@', {method: 'POST', body: 'b=@', headers: {Authorization: 'plain'}})</script>"""
                .replace("@", app.session));
    try (Agent agent = machine.agent(machine.signedIn(app, "{}", "'evaluate': 'allow'"))) {
      List<String> outputs =
          List.of(
              agent.open(url + "?" + app.session),
              agent.call("browser_snapshot"),
              agent.call("browser_console_messages"),
              agent.call("browser_network_requests"),
              agent.call("browser_network_request", "index", 2),
              agent.call("browser_network_request", "index", 2, "part", "request-body"),
              agent.call("browser_network_request", "index", 2, "part", "response-body"),
              agent.call("browser_tabs", "action", "list"),
              agent.call("secure_read", "what", "html"),
              agent.error(
                  "browser_evaluate", "function", "() => { throw new Error(document.title) }"),
              agent.error("browser_click", "target", "i"),
              machine
                  .dev(
                      "cat "
                          + Agent.file(
                              agent.call(
                                  "browser_evaluate",
                                  "function",
                                  "document.title",
                                  "filename",
                                  "title.json")))
                  .ok(),
              agent.click("button"));
      assertThat(outputs)
          .allSatisfy(
              text ->
                  assertThat(text)
                      .contains("[masked")
                      .doesNotContain(app.session.substring(4, 14), encoded.substring(4, 20)));
      assertThat(outputs.get(0)).contains("en-US tester_one 7f3a9c2e41b8");
      assertThat(outputs.get(4))
          .contains(
              "authorization: [masked", "x-auth-token: [masked", "content-type: application/json");
      agent.call("browser_handle_dialog", "accept", true);
      assertThat(agent.call("browser_find", "text", app.session.substring(0, 5)))
          .contains("No matches");
      assertThat(agent.call("browser_network_requests", "filter", "s=" + app.session.charAt(0)))
          .contains("No requests");
      assertThat(agent.call("browser_network_requests", "filter", "s=.masked")).contains("/api");
    }
  }

  @Test
  void fieldsAreMaskedByTypeAndLabel_andCanBeCaptured() {
    String url =
        app.page(
            "/fields",
            """
        <label>Şifre <input type=password value=k9 id=short></label><input type=password value=long-password id=shown><button onclick="shown.type = 'text'">show</button>
        <label>Kod <input autocomplete=one-time-code value=918273></label><label>API key <input id=key value=plainlookingkey></label>
        <fieldset><legend>Recovery key</legend><input value=AAAA><input value=BBBB><input value=CCCC></fieldset>
        <label>Token name <input value=deploy-bot></label><p>Use AKIAIOSFODNN7EXAMPLE here</p>""");
    try (Agent agent = machine.agent(machine.profile("{}"))) {
      String seen =
          agent.open(url)
              + agent.click("button")
              + agent.call("browser_snapshot")
              + agent.call("secure_read", "what", "html")
              + agent.call("secure_read", "what", "value", "target", "#short")
              + agent.evaluate("short.value");
      assertThat(seen)
          .contains(
              "deploy-bot",
              "[masked: password]",
              "[masked: one-time code]",
              "[masked: key or token]")
          .doesNotContain(
              "k9", "long-password", "918273", "plainlookingkey", "BBBB", "AKIAIOSFODNN7EXAMPLE");
      String captured = agent.call("secure_capture", "target", "#key");
      assertThat(captured).contains("\"length\": 15").doesNotContain("plainlookingkey");
      assertThat(machine.dev("cat " + Agent.file(captured)).ok()).isEqualTo("plainlookingkey");
    }
  }

  @Test
  void guessStaysOnItsPage_andAnEnrolmentsCodeIsCovered() {
    String value = "a1b2" + Text.randomHex(18);
    String picture =
        "<img width=200 height=200 src=\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='SIZE'/></svg>\">";
    try (Agent agent = machine.agent(machine.profile("{}"))) {
      assertThat(agent.open(app.page("/key", "<dl><dt>API key<dd>" + value))).doesNotContain(value);
      assertThat(agent.open(app.page("/commit/" + value, "<p>Built from " + value)))
          .contains("/commit/" + value, "Built from " + value);
      assertThat(
              agent.open(
                  app.page(
                      "/pieces",
                      "<h1>Authenticator setup key</h1><p style=display:flex><b>JX4Q</b><b>ZK2W</b><b>M7RD</b><b>PT5V</b></p>")))
          .contains("[masked")
          .doesNotContain("JX4Q", "PT5V");
      for (String words : List.of("Scan this with your authenticator app", "Your portrait")) {
        long pictures =
            Stream.of("50", "90")
                .map(
                    size -> {
                      agent.open(
                          app.page(
                              "/enrol", "<p>" + words + "</p>" + picture.replace("SIZE", size)));
                      return ((McpSchema.ImageContent)
                              agent.result("browser_take_screenshot").content().get(1))
                          .data();
                    })
                .distinct()
                .count();
        assertThat(pictures).as(words).isEqualTo(words.startsWith("Scan") ? 1 : 2);
      }
    }
  }

  @Test
  void capturesAreCovered_andThePageIsRestored() {
    String page =
        "<p id=cover>visible control</p><p>@</p><input size=60 value=@><iframe srcdoc='<b>@</b>'></iframe>";
    try (Agent agent = machine.agent(machine.signedIn(app, "{}", ""))) {
      List<String> pictures =
          Stream.of("ghp_" + "a".repeat(36), "plain words", app.session)
              .map(
                  text -> {
                    agent.open(app.page("/shown", page.replace("@", text)));
                    return ((McpSchema.ImageContent)
                            agent.result("browser_take_screenshot").content().get(1))
                        .data();
                  })
              .toList();
      assertThat(pictures.get(0).equals(pictures.get(2))).as("two secrets look alike").isTrue();
      assertThat(pictures.get(0).equals(pictures.get(1))).as("plain words do not").isFalse();
      assertThat(machine.dev("pdftotext " + Agent.file(agent.call("browser_pdf_save")) + " -").ok())
          .contains("visible control", "masked")
          .doesNotContain(app.session);
      assertThat(agent.evaluate("document.querySelector('input').value.length")).contains("25");
      agent.open(
          app.page(
              "/redraws",
              "<p id=p>x</p><script>new MutationObserver(() => p.innerText === '[masked]' && (p.innerText = '@')).observe(p, {subtree: true, characterData: true}); p.innerText = '@'</script>"
                  .replace("@", app.session)));
      assertThat(agent.error("browser_take_screenshot"))
          .contains("withheld")
          .doesNotContain(".png");
    }
  }

  @Test
  void loginThatScriptHoldsIsHiddenInRequestsUnderAnyName() {
    String stored = Text.randomHex(10);
    app.form = App.FORM + "<script>localStorage.account = '" + stored + "'</script>";
    try (Agent agent = machine.agent(machine.signedIn(app, "{}", "'evaluate': 'deny'"))) {
      agent.open(
          app.page(
              "/sends",
              "<script>fetch('/api', {method: 'POST', body: 'control ' + localStorage.account, headers: {'X-Who': localStorage.account}})</script>"));
      assertThat(
              agent.call("browser_network_request", "index", 2)
                  + agent.call("browser_network_request", "index", 2, "part", "request-body"))
          .contains("x-who", "control")
          .doesNotContain(stored);
    }
  }

  @Test
  void downloadArrivesWhole_orIsWithheld() throws NoSuchAlgorithmException {
    byte[] bytes = new byte[3 << 20];
    new Random(1).nextBytes(bytes);
    System.arraycopy(" AKIAIOSFODNN7EXAMPLE ".getBytes(UTF_8), 0, bytes, 99, 22);
    app.on(
        "/file",
        visit -> visit.with("Content-Disposition", "attachment; filename=a.bin").send(200, bytes));
    try (Agent agent = machine.agent(machine.signedIn(app, "{}", ""))) {
      agent.open(app.page("/link", "<a href=/file>get</a>"));
      assertThat(machine.dev("sha256sum " + Agent.file(agent.click("a"))).ok())
          .startsWith(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes)));
      System.arraycopy(app.session.getBytes(UTF_8), 0, bytes, (1 << 20) - 10, app.session.length());
      assertThat(agent.click("a"))
          .contains("withheld", "session value")
          .doesNotContain(Machine.EXCHANGE);
    }
  }
}
