package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Run;
import securebrowser.e2e.rig.Wire;

/** What rules make of an agent's work, and what the owner can read of it afterwards. */
class RulesTest {
  private static final String PAGE =
      """
      <title>Work</title><a href=/logout>Sign out</a> <a href=/settings/keys>Settings</a>
      <form method=post action=/items/17/save><input name=text aria-label=Text><input type=file name=file>
      <button>Save</button><button formaction=/items/17/delete>Delete</button>
      <button formaction=/items/17/save formenctype=multipart/form-data>Upload</button>
      <button name=_method value=delete>Override</button></form>
      <button onclick="fetch('/items/18/delete', {method: 'POST'}).catch(() => {})">Quietly</button>
      <button onclick="send('query { me }')">Query</button><button onclick="send('mutation { drop }')">Mutate</button>
      <script>const send = query => fetch('/graphql', {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify({query})});
      setInterval(() => fetch('/poll', {method: 'POST'}).catch(() => {}), 100)</script>""";

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private final App app = new App();

  @BeforeEach
  void serve() {
    app.page("/work", PAGE);
    app.page("/items/18/delete", "Deleted");
    app.on("/items/17/save", visit -> visit.redirect("/work"));
  }

  @AfterEach
  void stop() {
    shell("close");
    app.close();
  }

  @Test
  void refusalFailsTheAction_andTheLogTellsWhatWasDone() {
    String site = machine.site(profile, app, "");
    machine.login(site).ok();
    assertThat(
            machine
                .root(
                    "secure-browser site set "
                        + site
                        + " --yes --writes deny --rule 'deny * /settings/*' --rule 'allow POST /items/*/save'")
                .ok())
        .contains("Rule: deny * /settings/*")
        .doesNotContain("forgets");
    assertThat(machine.dev("secure-browser rules check " + site + " get //Settings/x").ok())
        .isEqualTo("deny: by the rule \"deny * /settings/*\" of the site " + site);

    assertThat(machine.dev("secure-browser rules check " + site + " POST /items/1/save").ok())
        .startsWith("allow");

    List<Run> runs = new ArrayList<>();
    Function<String, Run> run =
        command -> {
          runs.add(shell(command));
          return runs.get(runs.size() - 1);
        };
    run.apply("open " + app.origin() + "/work?secret-query").ok();
    run.apply("fill '[name=text]' typed-canary").ok();
    assertThat(run.apply("click text=Delete").failed(1))
        .contains("[refused]", "\"writes: deny\" of the site " + site, "/items/17/delete");
    assertThat(run.apply("get value '[name=text]'").ok())
        .as("the draft stays")
        .isEqualTo("typed-canary");
    assertThat(run.apply("click text=Quietly --json").failed(1)).contains("\"code\":\"refused\"");
    assertThat(run.apply("click text=Override").failed(1)).contains("POST (or DELETE)");
    assertThat(run.apply("click text=Settings").failed(1)).contains("deny * /settings/*");
    assertThat(run.apply("open " + app.origin() + "/x/..%2fsettings/keys").failed(1))
        .contains("[refused]");
    run.apply("click text=Query").ok();
    run.apply("click text=Mutate").failed(1);
    run.apply("click text=Save").ok();
    machine.dev("echo content >rules.txt").ok();
    run.apply("upload '[name=file]' rules.txt").ok();
    run.apply("click text=Upload").ok();

    assertThat(runs)
        .filteredOn(one -> one.err().contains("/poll"))
        .singleElement()
        .matches(one -> one.status() == 0);
    assertThat(app.visits)
        .filteredOn(visit -> !visit.path().matches("/|/session|/work|/favicon.ico"))
        .map(App.Visit::path)
        .containsExactly("/graphql", "/items/17/save", "/items/17/save");
    String log =
        machine.dev("TZ=Asia/Tokyo secure-browser log --site " + site + " --since 1h").ok();
    assertThat(log)
        .contains(
            "clicked the button \"Save\" at " + app.origin() + "/work",
            "typed into the textbox \"Text\"",
            "sent POST /items/17/save to "
                + app.origin()
                + ", under the rule \"allow POST /items/*/save\", and got 303",
            "did not send POST /items/17/delete")
        .containsOnlyOnce("/poll");
    JsonNode writes = machine.dev("secure-browser log --json --writes --site " + site).json();
    assertThat(writes)
        .filteredOn(it -> it.path("outcome").asText().equals("sent"))
        .map(it -> it.path("name").asText() + it.path("status").asText())
        .containsExactly("Save303", "Upload303");
    assertThat(log)
        .contains(
            Instant.parse(writes.get(0).get("time").asText())
                .atZone(ZoneId.of("Asia/Tokyo"))
                .toString()
                .substring(11, 16));
    assertThat(machine.root("cat ~pwagent/audit.log").ok())
        .doesNotContain("typed-canary", "secret-query");
  }

  @Test
  void withNothingHeld_writesAreLoggedAndSuggested_andTheFirstRuleTakesHoldAtOnce() {
    machine.root("secure-browser profile set " + profile + " --other-sites allow").ok();
    String site = machine.site(profile, app, "'writes': 'allow'");
    machine.login(site).ok();
    try (Agent agent = machine.agent(profile);
        Wire follower =
            new Wire(machine.asDev("exec secure-browser log --follow --writes --site " + site))) {
      agent.open(app.page("/quiet", PAGE.replaceFirst("setInterval.*100\\)", "")));
      agent.click("text=Query");
      agent.click("text=Quietly");
      assertThat(follower.line())
          .contains("sent POST /items/18/delete", "under no rule, and got 200");
      agent.evaluate(
          "() => fetch('/items/19/delete?_method=put').then(() => fetch('/"
              + app.session
              + "', {method: 'POST'}))");
      assertThat(follower.line()).contains("GET (or PUT) /items/19/delete");
      assertThat(follower.line()).contains("POST /[masked: session value]");
      assertThat(machine.dev("secure-browser rules suggest " + site).ok())
          .contains("\"allow POST /items/*/delete\",")
          .doesNotContain("graphql");

      agent.evaluate("() => void setInterval(() => fetch('/early', {method: 'POST'}), 50)");
      Machine.eventually("the page writes", () -> !app.visitsTo("/early").isEmpty());
      machine.root("secure-browser site set " + site + " writes deny --yes").ok();
      assertThat(agent.error("browser_click", "target", "text=Delete")).contains("writes: deny");
      int before = app.visitsTo("/early").size();
      machine.root("secure-browser site set " + site + " --rule 'allow POST /items/*' --yes").ok();
      assertThat(agent.click("text=Delete")).doesNotContain("restarted");
      assertThat(app.visitsTo("/items/17/delete")).hasSize(1);
      assertThat(app.visitsTo("/early")).hasSize(before);
    }
  }

  @Test
  void profileUsesAnothersLogins_underTheStricterRules() {
    String site =
        machine.site(profile, app, "'rules': ['allow POST /items/17/*'], 'writes': 'deny'");
    machine.login(site).ok();
    String narrow =
        machine.profile(
            "{'logins_from': '%s', 'rules': ['deny POST %s/*/delete', 'allow * *']}"
                .formatted(profile, app.origin()));
    try (Agent agent = machine.agent(narrow)) {
      assertThat(agent.call("secure_sites")).contains(site, "signed in");
      assertThat(agent.open(app.origin())).contains("Welcome");
      agent.open(app.origin() + "/work");
      assertThat(agent.error("browser_click", "target", "text=Delete"))
          .contains("in the profile " + narrow);
      assertThat(agent.error("browser_click", "target", "text=Mutate"))
          .contains("of the site " + site);
      agent.click("text=Save");
      assertThat(app.visitsTo("/items/17/save")).singleElement().matches(app::isSignedIn);
      assertThat(app.visitsTo("/items/17/delete")).isEmpty();

      String twin = "sites.d/" + site + "-twin.json";
      machine.setting(twin, "{\"origin\": \"" + app.origin() + "\", \"rules\": [\"deny * /\" oops");
      assertThat(agent.open(app.origin()))
          .as("a broken file's rules leave no login there")
          .doesNotContain("Welcome");
      machine.root("rm " + Machine.INSTALL + "/" + twin).ok();
      assertThat(agent.open(app.origin())).contains("Welcome");
      machine.dev("secure-browser logout " + site).ok();
      assertThat(agent.open(app.origin())).doesNotContain("Welcome");
    }
    assertThat(machine.root("secure-browser profile rm " + profile).failed(1))
        .contains("logins_from");
  }

  @Test
  void conditionSeesAForm_aFileUpload_aLinkWithAToken_andACookie() {
    String site =
        machine.site(
            profile, app, "'writes': 'deny', 'rules': ['deny * /act do=wipe', 'allow POST /act']");
    machine.login(site).ok();
    app.on("/act", visit -> visit.redirect("/forms"));
    String page =
        app.page(
            "/forms",
            """
            <a href='/act?do=trash&_wpnonce=1'>Trash</a><form method=post action=/act><input type=file name=file>
            <button name=do value=save>Save</button><button name=do value=wipe>Wipe</button>
            <button name=do value=wipe formenctype=multipart/form-data>Upload</button>
            <button onclick="document.cookie = 'do=wipe'">Cookie</button></form>""");
    shell("open " + page).ok();
    machine.dev("echo content >conditions.txt").ok();
    shell("upload '[name=file]' conditions.txt").ok();
    assertThat(shell("click text=Trash").failed(1)).contains("writes: deny", "/act do=trash");
    assertThat(shell("click text=Wipe").failed(1)).contains("do=wipe");
    assertThat(shell("click text=Upload").failed(1)).contains("do=wipe");
    shell("click text=Save").ok();
    assertThat(shell("click text=Cookie").failed(1)).contains("deny * /act do=wipe");
    assertThat(app.visitsTo("/act"))
        .singleElement()
        .matches(visit -> visit.field("do").equals("save"));
  }

  private Run shell(String command) {
    return machine.dev("secure-browser --profile " + profile + " " + command);
  }
}
