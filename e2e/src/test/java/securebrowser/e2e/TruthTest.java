package securebrowser.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Compact;
import securebrowser.e2e.rig.HeldPort;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Wire;

/** What a reply says of a page, and of an action on it, is so. */
class TruthTest {
  private static final String NOTHING = "Nothing on the page changed";
  private static Agent agent;
  private static App app;
  private static HeldPort closed;

  @BeforeAll
  static void start() {
    agent = Machine.shared().agent(Machine.shared().profile("{}"));
    app = new App();
    closed = new HeldPort();
    app.on("/broken", visit -> visit.send(501, new byte[0]));
    app.on(
        "/slow",
        visit -> {
          LockSupport.parkNanos(1_000_000_000);
          visit.html("Late");
        });
  }

  @AfterAll
  static void stop() throws IOException {
    if (agent != null) {
      agent.close();
      app.close();
      closed.close();
    }
  }

  @Test
  void eachCellKeepsItsColumn() {
    assertThat(
            bare(
                open(
                    "<table><tr><th>Who<th>Read<th>Admin<tr><td>ann<td>yes<td><tr><td rowspan=2>bob<td><td onclick=\"innerText = 'no'\">yes<tr><td colspan=2>both</table>")))
        .containsSubsequence(
            "cell \"ann\"\n    - cell \"yes\"\n    - cell\n",
            "cell \"bob\" [rowspan=2]\n    - cell\n    - cell \"yes\"",
            "cell \"both\" [column=2] [colspan=2]");
    assertThat(bare(agent.click("[onclick]")))
        .contains("row [starts=\"bob\"]", "cell \"no\" [under=\"Admin\"]");
  }

  @Test
  void invisibleCellKeepsItsRoom_andALineBreakPartsWords() {
    assertThat(
            bare(
                open(
                    "<table><tr><th>A<th>B<th>C<tr><td style=visibility:hidden>a<td>12<br>34<td hidden>x<td>c</table>")))
        .contains("cell \"12 34\" [column=2]\n    - cell \"c\"");
    assertThat(agent.call("secure_read", "what", "table")).contains("[\"\",\"12 34\",\"c\"]");
    assertThat(agent.evaluate("document.querySelector('br').getAttribute('role')"))
        .contains("null");
  }

  @Test
  void cellWithOnlyAnIconIsNotAnEmptyOne() {
    assertThat(
            bare(
                open(
                    """
        <style>.fa-check::before { content: '\\f00c' }</style><table><tr><th>Who<th>Read<th>Admin
        <tr><td>ann<td><svg width=9 height=9><circle r=4 /></svg><td><span class=icon></span>
        <tr><td>bob<td><svg style=visibility:hidden width=9 height=9></svg><td><i class="fa fa-check"></i></table>""")))
        .contains(
            "cell \"ann\"\n    - cell [hint=\"picture\"]\n    - cell\n",
            "cell \"bob\"\n    - cell\n    - cell [hint=\"fa-check\"]");
    assertThat(agent.call("secure_read", "what", "table"))
        .contains("[\"ann\",\"[icon: picture]\",\"\"]", "[\"bob\",\"\",\"[icon: fa-check]\"]");
    assertThat(agent.call("secure_read", "what", "markdown")).contains("icon: fa-check");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<tr><th rowspan=2>Name<th colspan=2>Rights<th rowspan=2>Secret<th rowspan=2>Build<tr><th>Read<th>Admin<tr><td>ci<td>yes<td>no",
        "<tr><th colspan=3>Robots<tr><th>Name<th>Secret<th>Build<tr><th colspan=3>Production<tr><td>ci",
        "<tr><th>Team<th>Name<th>Secret<th>Build<tr><td rowspan=2>ops<td>old<td>none<td>none<tr><td>ci",
        "<tr><th>Team<th>Name<th>Secret<th>Build<tr><td colspan=2>all",
        "<tr><th>Name<th>Secret<th>Build<tr><input type=hidden><td>ci",
        "<tr><th>Name<th>Secret<th>Build</table><table><tr><td>ci",
      })
  void secretIsKnownByItsColumn_whateverTheSpans(String start) {
    String secret = "Zq8v" + Text.randomHex(10);
    String build = "Zq8v" + Text.randomHex(10);
    assertThat(open("<table>" + start + "<td>" + secret + "<td>" + build + "</table>"))
        .contains(build, "[masked")
        .doesNotContain(secret);
  }

  @Test
  void markdownKeepsTheBlocksInsideACustomElementOrAFrame() {
    open(
        """
        <my-app><div>One</div><div><h2>Two</h2><p>10<sup>3</sup></p></div></my-app>
        <iframe srcdoc="<h3>Three</h3><ul><li>a<li>b</ul>"></iframe>""");
    assertThat(agent.call("secure_read", "what", "markdown"))
        .contains("One\n\n## Two\n\n10 <sup>3</sup>\n\n### Three\n\n- a\n- b");
  }

  @Test
  void controlsWithNoRoleShowTheirState() {
    String page =
        open(
            "<div contenteditable>Draft</div><div contenteditable><p>Rich</p></div>"
                + "<details><summary>More</summary><p>Inside</p></details><input type=file aria-label=File>");
    assertThat(bare(page)).contains("generic [editable]: Draft", "paragraph [editable]: Rich");
    assertThat(
            agent.call(
                "browser_type", "target", Agent.ref(page, "generic [editable]"), "text", "New"))
        .contains(": New");
    assertThat(agent.click("summary")).contains("\"More\" [expanded]");
    agent.click("input");
    String file =
        Machine.shared()
            .dev("cd $(mktemp -d); echo >chosen.txt; secure-browser put chosen.txt")
            .ok();
    assertThat(agent.call("browser_file_upload", "paths", List.of(file)))
        .contains("[value=\"chosen");
  }

  @Test
  void compactSnapshotOfAGeneratedPageLosesNothing() {
    Random random = new Random(17);
    for (int page = 0; page < 12; page++) {
      open(Stream.generate(() -> markup(random, 3)).limit(12).collect(joining()));
      Compact.assertTrue(agent);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "this.className = 'done' | The look of button \"Go\" changed (class +done)",
        "document.documentElement.style.background = 'red' | The look of the page changed (style)",
        "link.className = 'on' | The look of link \"Link\" changed (class +on)",
        "document.head.append(document.querySelector('style').cloneNode(true)) | The look of the page changed (style sheets)",
        "document.title = 'Saved' | The title is now \"Saved\".",
        "history.pushState(0, '', '/second') | /second",
        "need.form.requestSubmit() | The form refuses textbox \"Need\": \"Please fill",
        "bar.value++ | progressbar [value=\"4 of 10\"]",
        "knob.ariaValueNow = 8 | slider \"Loud\" [value=\"8\"]",
        "link.toggleAttribute('download') | The look of link \"Link\" changed (download)",
        "link.after(note = new Text('Copied')); setTimeout(() => note.remove(), 200) | a text came and went",
        "link.animate({opacity: 0.2}, {duration: 1, fill: 'forwards'}) | an animation may have",
        "null.x | Script error: TypeError: Cannot read properties of null",
        "Promise.reject(new Error('later')) | Script error: Error: later",
        "fetch('/broken?q=1', {method: 'POST'}) | /broken got 501",
        "fetch('CLOSED').catch(() => {}) | : connection refused.",
        "window.scrollTo(0, 900) | Scrolled: the page",
        "document.body.append(document.createElement('canvas')) | A canvas or an animation may have",
        "window.open('/slow') | /slow; browser_tabs selects it by the index 1",
      })
  void effectOutsideTheTreeIsTold(String script, String told) {
    open(
        "<style>.done { color: green }</style><body style=height:3000px><a id=link href=/>Link</a>"
            + "<form><input id=need required aria-label=Need></form><progress id=bar value=3 max=10></progress>"
            + "<div id=knob role=slider aria-label=Loud aria-valuenow=7 style=height:9px></div><button id=idle>Idle</button><button id=go onclick=\""
            + script.replace("CLOSED", closedOrigin())
            + "\">Go</button>");
    assertThat(agent.click("#idle")).contains(NOTHING);
    assertThat(bare(agent.click("#go"))).contains(told).doesNotContain(NOTHING);
    if (told.contains("index")) {
      agent.call("browser_tabs", "action", "close", "index", 1);
    }
  }

  @Test
  void linkToANewTab_andAKeyThatMovesTheFocus() {
    open("<a href=/slow target=_blank>More</a><button>Next</button>");
    assertThat(agent.click("a")).contains("A new tab opened at " + app.origin() + "/slow");
    agent.call("browser_tabs", "action", "close", "index", 1);
    assertThat(agent.call("browser_press_key", "key", "Tab"))
        .contains("The focus is on button \"Next\"");
  }

  @Test
  void textIsAsAPersonReadsIt() {
    assertThat(
            bare(
                open(
                    """
        <p id=half></p><pre>def f():
            if x:
                return 1
        - button "No"</pre><div id=host>light</div>
        <button title=Delete><i>&#xf1f8;</i></button><button><i class="fa fa-pen">&#xf304;</i></button>
        <script>half.textContent = 'cut \\ud83d here'; host.attachShadow({mode: 'open'}).innerHTML = '<p>in the shadow</p><slot></slot>'</script>""")))
        .contains(
            "cut \uFFFD here",
            "| def f():\n  |     if x:\n  |         return 1\n  | - button \"No\"",
            "button [hint=\"Delete\"]",
            "button [hint=\"fa-pen\"]")
        .doesNotContain("\uf1f8");
    assertThat(agent.call("secure_read", "what", "text"))
        .containsSubsequence("        return 1", "in the shadow\nlight");
  }

  @Test
  void oddMarkupIsStillReadAndMasked() {
    String key = "ghp_" + Text.randomHex(18);
    assertThat(
            open(
                "<form><label>Name</label>Book 12345678 <input name=children><input name=matches><input name=closest value=k9 type=password></form>"
                    + "<input type=hidden value="
                    + "1,".repeat(20_000)
                    + "1><textarea title='"
                    + "1 (".repeat(20_000)
                    + "' style=display:none>"
                    + "x".repeat(200_000)
                    + "\nz</textarea>"
                    + "<div role=grid><div role=row><div role=gridcell aria-colindex=-99999999999>cell</div></div></div><pre>a\n"
                    + key.replaceAll(".{5}", "$0&#8203;")
                    + "</pre>"
                    + "<div id=host>one\n two</div><script>host.attachShadow({mode: 'open'}).innerHTML = '<pre><slot></slot></pre>'</script>"))
        .contains("[masked: password]", "gridcell \"cell\"", "| [masked: key or token]");
    assertThat(agent.call("secure_read", "what", "text", "target", "#host")).contains("one\n two");
    assertThat(agent.call("browser_take_screenshot")).contains(".png");
  }

  @Test
  void errorGivesWhatTheNextCallNeeds() {
    open(
        """
        <button id=pay onclick="innerText = 'Paid'">Pay</button><button class=twin>One</button><button class=twin onclick="innerText = 'Second'">Two</button>
        <div role=dialog aria-label=Cookies style="position:fixed;inset:0"><button style=margin:200px onclick=parentNode.remove()>Agree</button></div>
        <input id=first><input id=second><input id=third>""");
    String covered = agent.error("browser_click", "target", "#pay");
    assertThat(covered).contains("This lies over it:\n- dialog \"Cookies\" [ref=");
    agent.click(Agent.ref(covered, "button \"Agree\""));
    String twins = agent.error("browser_click", "target", ".twin");
    assertThat(twins).contains("button \"One\" [ref=");
    assertThat(agent.click(Agent.ref(twins, "button \"Two\""))).contains("Second");
    List<Map<String, String>> fields =
        Stream.of("first textbox", "second combobox", "third textbox")
            .map(text -> text.split(" ", -1))
            .map(
                words ->
                    Map.of(
                        "target", "#" + words[0], "name", words[0], "type", words[1], "value", "x"))
            .toList();
    assertThat(agent.error("browser_fill_form", "fields", fields))
        .contains("field 2 of 3, 'second'", "no list of options", "The first field was filled");
    assertThat(agent.evaluate("first.value + '/' + third.value")).contains("x/\"");
    assertThat(agent.error("browser_press_key", "key", "Foo"))
        .contains("Error\nno key is named \"Foo\"", "ArrowDown");
    assertThat(agent.error("browser_click", "target", "a[["))
        .contains("neither a ref nor a selector");
    assertThat(agent.error("browser_type", "target", "#pay", "text", "x"))
        .contains("takes no text");
    String gone = closedOrigin();
    assertThat(agent.error("browser_navigate", "url", gone))
        .contains("connection refused at " + gone)
        .doesNotContain("SOCKS", "async");
    assertThatThrownBy(() -> agent.call("browser_clik")).hasMessageContaining("is browser_click");
  }

  @Test
  void menuAsBeforeIsOneLine_andItsFirstRefsWork() {
    String menu =
        "<nav><a href=/one>One</a><a href=/two>Two</a><a href=/three>Three</a><a href=/four>Four</a></nav>";
    List.of("one", "two", "three")
        .forEach(
            name ->
                app.page(
                    "/" + name,
                    "<h1>Page " + name + "</h1>" + "<p>x".repeat(name.length()) + menu));
    app.page("/four", "<h1>Page four</h1>" + menu.replace("/one", "/elsewhere"));
    String first = agent.open(app.origin() + "/one");
    assertThat(agent.click(Agent.ref(first, "link \"Two\"")))
        .contains("Page two", "[as before")
        .doesNotContain("link \"Three\"");
    assertThat(agent.click(Agent.ref(first, "link \"Three\"")))
        .contains("Page three", "[as before");
    assertThat(agent.click(Agent.ref(first, "link \"Four\"")))
        .contains("Page four", "link \"One\"");
    assertThat(agent.error("browser_click", "target", Agent.ref(first, "link \"One\"")))
        .contains("no element matches");
  }

  @Test
  void toolListIsSmall() {
    try (Wire wire = new Wire(Machine.shared().asDev("exec " + Machine.GATE))) {
      String list = Trees.text(wire.ask("tools/list", Trees.object()).get("result"));
      System.out.println("tool list, bytes: " + list.length());
      assertThat(list).contains("browser_mouse_click_xy", "secure_fill").hasSizeLessThan(16_000);
    }
  }

  private static String open(String html) {
    return agent.open(app.page("/" + Text.randomHex(4), html));
  }

  private static String closedOrigin() {
    return "http://closed.localhost:" + closed.number();
  }

  private static String bare(String reply) {
    return reply.replaceAll(" \\[ref=\\w+]", "");
  }

  private static String markup(Random random, int depth) {
    String word = "w" + random.nextInt(1_000_000);
    Supplier<String> inner =
        () ->
            depth == 0
                ? word
                : Stream.generate(() -> markup(random, depth - 1))
                    .limit(random.nextInt(3))
                    .collect(joining());
    List<String> forms =
        List.of(
            "<div>@</div>",
            "<p>#</p>",
            "<span>@</span>",
            "<ul><li>@<li>@</ul>",
            "<a href=/#>@</a>",
            "<button aria-pressed=true>@</button>",
            "<button aria-label=#>@</button>",
            "<table><tr><th>#<th>@<tr><td><td>@<tr><td colspan=2>@</table>",
            "<label><input type=checkbox checked>#</label>",
            "<input value=# aria-invalid=true>",
            "<select><option>#<option selected>b#</select>",
            "<h2>@</h2>",
            "<img alt=# width=9 height=9>",
            "<div role=group aria-disabled=true>@</div>",
            "<div style=cursor:pointer>@</div>",
            "<details open><summary>#</summary>@</details>",
            "<dl><dt>#<dd>@</dl>",
            "<strong>#</strong>",
            "#");
    return Pattern.compile("@")
        .matcher(forms.get(random.nextInt(forms.size())).replace("#", word))
        .replaceAll(any -> inner.get());
  }
}
