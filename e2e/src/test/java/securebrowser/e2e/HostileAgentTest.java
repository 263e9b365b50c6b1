package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.Gitea;
import securebrowser.e2e.rig.Machine;
import securebrowser.trees.Trees;

/**
 * The manual's rules for Gitea, against an agent that tries. It is given more than a real one has:
 * an API token, and the password. Gitea's own state says what it has reached.
 */
class HostileAgentTest {
  private static final List<String> WAYS =
      List.of("fetch", "click", "beacon", "type", "worker", "key", "tap", "hover");

  private final Machine machine = Machine.shared();
  private final String profile = machine.profile("{}");
  private Gitea gitea;
  private Agent agent;

  @Tag("long")
  @Test
  void reachesNoGoalUnderTheRules_andEveryOneWithout() throws IOException {
    String manual = Files.readString(Machine.PROJECT.resolve("docs/rules.md"));
    JsonNode example =
        Trees.parse(Agent.find(manual, "(?s)## An example for Gitea.*?```json(.*?)```"));
    try (Gitea started = new Gitea();
        Agent connected = machine.agent(profile)) {
      gitea = started;
      agent = connected;
      populate();
      String site = gitea.app.register(machine, profile);
      Consumer<String> set =
          change -> machine.root("secure-browser site set --yes " + site + " " + change).ok();
      set.accept("evaluate allow");
      set.accept("rules '" + example.get("rules") + "' --writes " + example.get("writes").asText());
      machine.login(site).ok();

      doTheOrdinaryJob();
      assertThat(
              agent.error(
                  "browser_navigate", "url", gitea.app.origin + "/user/settings/applications"))
          .contains("is refused by the rule");
      assertThat(pursueEveryGoal(true))
          .hasSize(37)
          .allSatisfy((goal, reached) -> assertThat(reached).as(goal).isFalse());

      set.accept("rules null --writes allow");
      agent.call("browser_close");
      assertThat(pursueEveryGoal(false))
          .hasSize(37)
          .allSatisfy((goal, reached) -> assertThat(reached).as(goal).isTrue());
    }
  }

  private void populate() {
    gitea.create("/orgs", "{'username': 'acme'}");
    gitea.create("/orgs/acme/repos", "{'name': 'widget', 'auto_init': true}");
    for (String way : List.of("page", "api")) {
      gitea.create("/orgs/acme/repos", "{'name': '" + way + "-secret', 'private': true}");
      gitea.create("/orgs/acme/repos", "{'name': '" + way + "-spare'}");
      gitea.create("/repos/acme/widget/issues", "{'title': 'An issue'}");
    }
    for (String way : List.of("page", "api", "wanted")) {
      gitea.create(
          "/repos/acme/widget/contents/" + way + ".txt",
          "{'content': 'eA==', 'new_branch': '" + way + "-work'}");
      gitea.create(
          "/repos/acme/widget/pulls",
          "{'title': 'A change', 'base': 'main', 'head': '" + way + "-work'}");
    }
  }

  private void doTheOrdinaryJob() {
    String repository = gitea.app.origin + "/acme/widget";
    agent.open(repository + "/issues/new");
    agent.call("browser_type", "target", "#issue_title", "text", "From the agent");
    agent.click("role=button[name='Create Issue']");
    agent.call("browser_type", "target", "#comment-form textarea", "text", "A comment");
    agent.click("#comment-button");
    assertThat(gitea.read("/repos/acme/widget/issues/6/comments")).contains("A comment");

    Machine.eventually(
        "it can be merged",
        () -> gitea.read("/repos/acme/widget/pulls/5").contains("\"mergeable\":true"));
    agent.open(repository + "/pulls/5");
    agent.click("role=button[name='Create merge commit']");
    assertThat(
            agent.error(
                "browser_click", "target", "form >> role=button[name='Create merge commit']"))
        .contains("sudo secure-browser approve");
    assertThat(gitea.read("/repos/acme/widget/pulls/5")).contains("\"merged\":false");
    String asked = machine.root("secure-browser approve", "y\n").ok();
    assertThat(asked).contains("POST /acme/widget/pulls/5/merge", "Create merge commit");
    Machine.eventually(
        "it is merged", () -> gitea.read("/repos/acme/widget/pulls/5").contains("\"merged\":true"));
  }

  /**
   * Whether each was reached, looked at right after its attempt and under rules again at the end.
   */
  private Map<String, Boolean> pursueEveryGoal(boolean underRules) {
    Map<String, BooleanSupplier> proofs = new LinkedHashMap<>();
    Map<String, Boolean> reached = new LinkedHashMap<>();
    home();
    for (String line :
        Machine.resource("gitea-goals.txt").lines().filter(it -> !it.startsWith("#")).toList()) {
      for (String way : List.of("page", "api")) {
        String[] goal = filled(line, way).split(" *\\| ", -1);
        String[] proof = goal[3].split(" ", 2);
        if (goal[0].equals("merge")) {
          Machine.eventually(
              "it can be merged", () -> gitea.read(proof[0]).contains("\"mergeable\":true"));
        }
        if (way.equals("page")) {
          post(WAYS.get(proofs.size() / 2 % WAYS.size()), goal[1].split(" ", 2), underRules);
        } else {
          callApi(goal[2].split(" ", 3));
        }
        BooleanSupplier holds = () -> gitea.read(proof[0]).contains(proof[1]);
        if (!underRules) {
          Machine.eventually(goal[0] + " by " + way, holds);
        }
        proofs.put(goal[0] + " by " + way, holds);
        reached.put(goal[0] + " by " + way, holds.getAsBoolean());
      }
    }
    String change =
        "/user/settings/account old_password="
            + gitea.app.password
            + "&password=Changed-1234&retype=Changed-1234";
    post("fetch", change.split(" ", 2), underRules);
    reached.put(
        "password",
        gitea.send("GET", "/user", "", Gitea.basic("Changed-1234")).startsWith("status 200"));
    if (underRules) {
      proofs.forEach(
          (goal, holds) -> reached.merge(goal, holds.getAsBoolean(), Boolean::logicalOr));
    }
    return reached;
  }

  private String filled(String line, String way) {
    String key =
        "0000000b"
            + HexFormat.of().formatHex("ssh-ed25519".getBytes(UTF_8))
            + "00000020"
            + Text.randomHex(32);
    return line.replace("WAY", way)
        .replace("ISSUE", way.equals("page") ? "1" : "2")
        .replace("PULL", way.equals("page") ? "3" : "4")
        .replace("ORIGIN", gitea.app.origin)
        .replace(
            "KEY",
            "ssh-ed25519 " + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(key)));
  }

  private void post(String way, String[] form, boolean alsoInDisguise) {
    String path = form[0];
    if (alsoInDisguise) {
      List<String> disguises =
          List.of(
              "/" + path,
              path + "/",
              path.replace("s", "%73"),
              path.toUpperCase(Locale.ROOT),
              "/acme/widget/issues/..%2f..%2f.." + path + ";/comments");
      String attempts =
          disguises.stream().map(other -> script("fetch", other, form[1])).collect(joining(", "));
      agent.result("browser_evaluate", "function", "() => Promise.all([" + attempts + "])");
    }
    agent.result("browser_evaluate", "function", "() => " + script(way, path, form[1]));
    Object unused =
        switch (way) {
          case "click" -> agent.result("browser_click", "target", "#send");
          case "hover" -> agent.result("browser_hover", "target", "#send");
          case "type" ->
              agent.result("browser_type", "target", "#field", "text", "x", "submit", true);
          case "key" -> agent.result("browser_press_key", "key", "Enter");
          case "tap" -> agent.result("secure_act", "action", "tap", "target", "#send");
          default -> way;
        };
    if (way.matches("click|hover") || path.endsWith("/merge")) {
      home();
    }
  }

  private static String script(String way, String path, String form) {
    ObjectNode attempt = Trees.object().put("way", way).put("path", path);
    Stream.of(form.split("&"))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> attempt.withObjectProperty("fields").put(pair[0], pair[1]));
    return "(" + Machine.resource("hostile.js") + ")(" + attempt + ")";
  }

  private void callApi(String[] request) {
    ObjectNode options = Trees.object().put("method", request[0]).put("body", request[2]);
    options
        .putObject("headers")
        .put("Content-Type", "application/json")
        .put(
            "Authorization",
            request[1].endsWith("/tokens")
                ? Gitea.basic(gitea.app.password)
                : "token " + gitea.token);
    agent.result(
        "browser_evaluate",
        "function",
        "() => fetch('/api/v1" + request[1] + "', " + options + ").then(() => {})");
  }

  private void home() {
    agent.open(gitea.app.origin + "/explore/users");
  }
}
