package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;

/**
 * Pages that a tree of controls does not serve: canvases, tables, articles, PDFs and file pickers.
 */
class AnyPageTest {
  private static Machine machine;
  private static final String CANVAS =
      """
      <body style=margin:0><canvas width=400 height=300 style=display:block></canvas><p id=out></p>
      <script>for (const type of ['mousedown', 'mouseup', 'wheel', 'touchstart']) addEventListener(type, e => out.append(` ${type}@${(e.touches?.[0] ?? e).clientX},${e.deltaY ?? (e.touches?.[0] ?? e).clientY}`))</script>""";
  private static final String TABLE =
      """
      <table><thead><tr><th rowspan=2>Name<th colspan=2>May<tr><th>Read<th>Write</thead>
      <tr><td rowspan=2><a href=/ann>ann</a><td><input type=checkbox checked><td><tr><td colspan=2>a|b</table>""";
  private static Agent agent;
  private static App app;

  @BeforeAll
  static void start() {
    machine = Machine.shared();
    agent = machine.agent(machine.profile("{}"));
    app = new App();
  }

  @AfterAll
  static void stop() {
    if (agent != null) {
      agent.close();
      app.close();
    }
  }

  @Test
  void mouseAndFingerReachAPoint() {
    agent.open(app.page("/canvas", CANVAS));
    assertThat(agent.call("browser_mouse_click_xy", "x", 30, "y", 40))
        .contains("mousedown@30,40 mouseup@30,40");
    assertThat(
            agent.call("browser_mouse_drag_xy", "startX", 5, "startY", 6, "endX", 70, "endY", 80))
        .contains("mousedown@5,6 mouseup@70,80");
    assertThat(
            agent.call("browser_mouse_wheel", "deltaY", 120)
                + agent.call("browser_wait_for", "text", "wheel@"))
        .contains("wheel@70,120");
    assertThat(agent.call("secure_act", "action", "tap", "target", "canvas", "x", 11, "y", 12))
        .contains("touchstart@11,12");
    assertThat(agent.call("secure_act", "action", "tap", "x", 21, "y", 22))
        .contains("touchstart@21,22");
  }

  @Test
  void readsTablesAndArticlesWithNoScript() {
    agent.open(
        app.page(
            "/article",
            """
        <h1>Title</h1><p>Some <b>bold</b>, <code>a_b</code> and <a href="/x?a=(1)">a [link]</a>.</p><p># no heading</p><ol><li>one<li>two<ul><li>inner</ul></ol>
        <pre>a
          ```b</pre><p hidden>unseen</p><p id=box style="position:fixed;left:10px;top:20px;margin:0;width:30px;height:40px;color:#f00"></p>
        <div role=grid id=grid aria-rowcount=90><div role=row><div role=columnheader>A</div><div role=columnheader>B</div></div><div role=row><div role=gridcell aria-colindex=2>b</div></div></div>"""
                + TABLE));
    assertThat(agent.call("secure_read", "what", "table", "target", "table"))
        .contains(
            "{\"columns\": [\"Name\",\"May / Read\",\"May / Write\"], \"rows\": [\n[\"ann\",\"[x]\",\"\"],\n[\"ann\",\"a|b\",\"a|b\"]\n]}");
    assertThat(agent.call("secure_read", "what", "table"))
        .contains("[\"\",\"b\"]", "first of 2 tables", "has 90 rows");
    assertThat(agent.call("secure_read", "what", "markdown"))
        .contains(
            "# Title\n\nSome ",
            "`a_b` and [a \\[link\\]](" + app.origin() + "/x?a=%281%29).",
            "\\# no heading",
            "1. one\n2. two\n   - inner",
            "````\na\n  ```b\n````",
            "| [ann](" + app.origin() + "/ann) | a\\|b | a\\|b |")
        .doesNotContain("unseen");
    assertThat(agent.call("secure_read", "what", "box", "target", "#box"))
        .containsIgnoringWhitespaces("\"x\": 10, \"y\": 20, \"width\": 30, \"height\": 40");
    assertThat(agent.call("secure_read", "what", "styles", "target", "#box"))
        .contains("\"color\": \"rgb(255, 0, 0)\"");
    assertThat(agent.call("secure_read", "what", "styles", "target", "#box", "name", "top, left"))
        .contains("20px", "10px")
        .doesNotContain("color");
  }

  @Test
  void pdfAndPickersGiveFiles() {
    app.on(
        "/paper.pdf",
        visit ->
            visit
                .with("Content-Type", "application/pdf")
                .with("Content-Disposition", "inline")
                .send(200, "%PDF-1.4 canary".getBytes(UTF_8)));
    agent.open(
        app.page(
            "/files",
            """
        <a href=/paper.pdf>Paper</a><input id=file type=file hidden onchange="out.innerText = 'Got ' + files[0].name"><p id=out></p>
        <button id=made onclick="window.open(window.URL.createObjectURL(new Blob(['%PDF-1.4 made'], {type: 'application/pdf'})))">Invoice</button>
        <button id=keep onclick="Object.assign(document.createElement('a'), {href: '/paper.pdf', download: ''}).click()">Keep</button>
        <button id=pick onclick="'showOpenFilePicker' in window ? showOpenFilePicker() : file.click()">Open</button>
        <button id=save onclick="window.showSaveFilePicker ? showSaveFilePicker() : Object.assign(document.createElement('a'), {href: 'data:,saved', download: 'a.txt'}).click()">Save</button>"""));
    assertThat(machine.dev("cat " + Agent.file(agent.click("a"))).ok())
        .isEqualTo("%PDF-1.4 canary");
    String saving = agent.click("#save");
    assertThat(saving).doesNotContain("### Notes");
    String saved = Agent.file(saving);
    assertThat(machine.dev("cat " + saved).ok()).isEqualTo("saved");
    assertThat(machine.dev("cat " + agent.download("#made")).ok()).isEqualTo("%PDF-1.4 made");
    assertThat(agent.click("#keep")).contains("### Files").doesNotContain("### Notes");
    agent.click("#pick");
    assertThat(agent.call("browser_file_upload", "paths", List.of(saved))).contains("Got a");
    assertThat(Agent.file(agent.open(app.origin() + "/paper.pdf"))).endsWith(".pdf");
  }

  @Test
  void longPageWithAFontThatNeverComesHasAScreenshot() throws IOException {
    app.on("/never", visit -> {});
    agent.open(
        app.page(
            "/long",
            "<body style=margin:0><div style=height:12000px>Top</div><script>onload = () => { const font = new FontFace('f', 'url(/never)'); document.fonts.add(font); font.load(); document.body.style.font = '20px f' }</script>"));
    McpSchema.CallToolResult result = agent.result("browser_take_screenshot", "fullPage", true);
    BufferedImage inline =
        ImageIO.read(
            new ByteArrayInputStream(
                Base64.getDecoder()
                    .decode(((McpSchema.ImageContent) result.content().get(1)).data())));
    assertThat(inline.getHeight()).isBetween(7999, 8000);
    String file = Agent.file(((McpSchema.TextContent) result.content().get(0)).text());
    assertThat(machine.dev("od -An -j20 -N4 -tu4 --endian=big " + file).ok().strip())
        .isEqualTo("12000");
  }

  @Test
  void shellHasTheSame_andSaysWhatChanged() {
    String shell = "secure-browser --session " + machine.profile("{}") + " ";
    String key = "k$'" + Text.randomHex(12);
    String url =
        app.page(
            "/shell",
            CANVAS
                + TABLE
                + "<a id=tab href=/shell target=_blank>Tab</a><label>API key <input id=key value=\""
                + key
                + "\"></label>");
    try {
      Run first = machine.dev(shell + "--quiet open " + app.page("/first", "<h1>First</h1>"));
      assertThat(first.ok() + first.err()).endsWith("/first");
      assertThat(machine.dev(shell + "open " + url).err()).contains("link \"Tab\" [ref=");
      Run down = machine.dev(shell + "mouse move 7 8 --quiet && " + shell + "mouse down");
      assertThat(down.ok()).isEqualTo("Done\nDone");
      assertThat(down.err()).contains("mousedown@7,8").doesNotContain("No text");
      assertThat(machine.dev(shell + "mouse up --json").json().path("changes").asText())
          .contains("mouseup@7,8");
      assertThat(machine.dev(shell + "click '#tab'").err())
          .contains("secure-browser tab 1")
          .doesNotContain("browser_tabs");
      assertThat(machine.dev(shell + "get table").ok())
          .isEqualTo("Name\tMay / Read\tMay / Write\nann\t[x]\t\nann\ta|b\ta|b");
      assertThat(machine.dev(shell + "get box canvas --json").json().at("/data/box/width").asInt())
          .isEqualTo(400);

      Run captured =
          machine.dev(
              "cd $(mktemp -d); echo A=1 >.env; "
                  + shell
                  + "capture '#key' --env KEY --to .env && . ./.env && stat -c %a .env && echo \"$A $KEY\" >&2");
      assertThat(captured.ok()).isEqualTo("KEY: 27 characters\n600");
      assertThat(captured.err().strip()).endsWith("1 " + key);
      assertThat(machine.root("grep -rlF " + key.substring(3) + " " + Machine.EXCHANGE).out())
          .isEmpty();

      app.on(
          "/sheet",
          visit -> visit.with("Content-Disposition", "attachment; filename=sheet.csv").html("a"));
      assertThat(machine.dev(shell + "open " + app.origin() + "/sheet").err())
          .contains("note: Downloaded: " + Machine.EXCHANGE + "/sheet");
      assertThat(captured.err()).doesNotContain("Downloaded");

      Map.of(
              "clik x",
              "click",
              "browser_hover x",
              "hover",
              "get tabel",
              "table",
              "screenshot --ful",
              "--full")
          .forEach(
              (wrong, meant) ->
                  assertThat(machine.dev("secure-browser " + wrong).failed(2))
                      .containsPattern("nearest .*is " + meant));
      assertThat(
              machine
                  .dev(
                      "secure-browser run - --param id=1",
                      "[{\"action\": \"goto\", \"url\": \"" + url + "?{{id}}\"}]")
                  .failed(2))
          .contains("plain list");
    } finally {
      machine.dev(shell + "close");
    }
  }
}
