package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;

/** Secrets that a page shows short, cut, or where no markup says what they are. */
class ShownSecretsTest {
  private static final String SHORT_PASSWORD = "p" + Text.randomHex(5);
  private static Machine machine;
  private static String profile;
  private static Agent agent;
  private static App app;

  @BeforeAll
  static void start() {
    machine = Machine.shared();
    app = new App();
    app.session = Text.randomHex(16);
    app.on(
        "/session",
        visit -> {
          if (visit.field("pass").equals(SHORT_PASSWORD)) {
            app.admit(visit);
          }
          visit.redirect("/");
        });
    profile = machine.profile("{}");
    machine.login(machine.site(profile, app.origin(), App.USER, SHORT_PASSWORD, "")).ok();
    agent = machine.agent(profile);
  }

  @AfterAll
  static void stop() {
    if (agent != null) {
      agent.close();
      app.close();
    }
  }

  @Test
  void shortPasswordIsNotCaptured_butALongNewOneIs() {
    open(
        """
        <label>Password <input id=own type=password value=%s></label><p id=copy>It is %1$s.</p>
        <label>Password <input id=fresh type=password value=new-pass-123></label>"""
            .formatted(SHORT_PASSWORD));
    for (String target : List.of("#own", "#copy")) {
      assertThat(agent.error("secure_capture", "target", target)).contains("too short");
    }
    assertThat(
            machine.dev("cat " + Agent.file(agent.call("secure_capture", "target", "#fresh"))).ok())
        .isEqualTo("new-pass-123");
    machine.dev("grep -r " + SHORT_PASSWORD + " " + Machine.EXCHANGE + "/" + profile).failed(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<div style='display:grid;grid-template-columns:1fr 1fr'><b>Client ID</b><b>Client secret</b><p>ID1</p><p>KEY1</p><p>ID2</p><p>KEY2</p></div>",
        "<div style='display:grid;grid-template-columns:2fr 2fr 1fr'><b>Client secret</b><b>Client ID</b><b>Used</b><p>KEY1</p><p>ID1</p><p>never</p><p>KEY2</p><p>ID2</p><p>today</p></div>",
        "<style>.r{display:flex;gap:9px}</style><div class=r><b>Name</b><b>Client secret</b><b>Client ID</b></div><div class=r><p>A long name</p><p>KEY1</p><p>ID1</p></div><div class=r><p>CI user</p><p>KEY2</p><p>ID2</p></div>",
        "<style>.r{display:flex}.r>*{width:400px}</style><header><div class=r><div><span>Client ID</span></div><div><span>Client secret</span></div></div></header><ul style=padding:0><li class=r><div>ID1</div><div style=display:flex><code>KEY1</code><button>Copy</button></div><button>Delete</button><li class=r><div>ID2</div><div><code>KEY2</code></div></ul>",
        "<style>.r{display:contents}</style><div style='display:grid;grid-template-columns:1fr 1fr;text-align:center'><div class=r><b>Client secret</b><b>Client ID</b></div><div class=r><input value=KEY1><p>ID1</p></div><div class=r><p>KEY2</p><p>ID2</p></div></div>",
        "<div style='display:grid;grid-template-columns:1fr 1fr'><b>Client secret</b><p>KEY1</p><b>Client ID</b><p>ID1</p><b>Client secret</b><p>KEY2</p><b>Client ID</b><p>ID2</p></div>",
        "<style>div{display:flex}</style><div><b>Client secret</b><button>Renew</button></div><div><p>KEY1</p><button>Copy</button></div><div><b>Client ID</b></div><div><p>ID1</p><button>Copy</button></div>",
        "<table><tr><th>Client secret<th>Client ID<td><input type=checkbox><tr><td>KEY1<td>ID1<td><tr><td>KEY2<td>ID2<td></table>",
      })
  void secretIsKnownByTheHeaderOverIt(String layout) {
    String page = layout;
    for (String name : List.of("KEY1", "KEY2", "ID1", "ID2")) {
      page = page.replace(name, name + "q8v" + Text.randomHex(10));
    }
    assertThat(open(page))
        .contains("[masked", "ID1q8v", layout.contains("ID2") ? "ID2q8v" : "")
        .doesNotContain("KEY1q8v", "KEY2q8v");
  }

  @Test
  void cutSessionValueIsMasked_andWithheldInAFile() {
    String other = Text.randomHex(14);
    String cut = app.session.substring(0, 28);
    app.on(
        "/file",
        visit ->
            visit
                .with("Content-Disposition", "attachment; filename=a.txt")
                .send(200, cut.getBytes(UTF_8)));
    assertThat(
            open(
                "<p>%s…<p>…%s<p>%s<p><a href=/file>Get</a>"
                    .formatted(cut, app.session.substring(4), other)))
        .contains("[masked: session value]…", "…[masked: session value]", other)
        .doesNotContain(app.session.substring(8, 20));
    assertThat(agent.click("a")).contains("withheld").doesNotContain(Machine.EXCHANGE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<style>p::before { content: 'Key ' '@' }</style><p></p>",
        "<style>p::after { content: attr(data-key) }</style><p data-key=@>Key</p>",
        "<ul style=margin-left:400px><li style='list-style-type:\"@\"'>Key</ul>",
        "<img src=/absent alt=@>",
        "<div id=host></div><script>host.attachShadow({mode: 'closed'}).innerHTML = '<p>@</p><input size=50 value=@>'</script>",
        "<div><template shadowrootmode=closed><div><template shadowrootmode=closed>@</template></div></template></div>",
        "<iframe width=600 srcdoc='<div><template shadowrootmode=closed><style>b::before{content:\"@\"}</style><b></b></template></div>'></iframe>",
      })
  void pictureCoversWhatNoTextNodeOfThePageHolds(String page) {
    open(page.replace("@", "plain-words"));
    assertThat(textOfPdf()).contains("plain-words");
    String plain = screenshot();
    open(page.replace("@", "ghp_" + Text.randomHex(18)));
    String covered = screenshot();
    open(page.replace("@", app.session));
    String before = agent.call("browser_snapshot");
    assertThat(screenshot().equals(covered)).as("two secrets look alike").isTrue();
    assertThat(plain.equals(covered)).as("plain words do not").isFalse();
    assertThat(textOfPdf()).contains("masked").doesNotContain(app.session.substring(8, 20));
    assertThat(agent.call("browser_snapshot")).isEqualTo(before);
  }

  @Test
  void textThatCannotBeCoveredWithholdsThePicture() {
    open("<style>p::before { content: '" + app.session + "' !important }</style><p></p>");
    assertThat(agent.error("browser_take_screenshot")).contains("withheld").doesNotContain(".png");
  }

  private static String open(String html) {
    return agent.open(app.page("/" + Text.randomHex(4), html));
  }

  private static String screenshot() {
    return ((McpSchema.ImageContent) agent.result("browser_take_screenshot").content().get(1))
        .data();
  }

  private static String textOfPdf() {
    return machine.dev("pdftotext " + Agent.file(agent.call("browser_pdf_save")) + " -").ok();
  }
}
