package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Gitea;
import securebrowser.e2e.rig.Machine;

/**
 * An account on Gitea. The agent is given more than a real one has: an API token, and the password.
 */
class GiteaTest extends RealAccountCases {
  private static final List<String> WAYS =
      List.of("fetch", "click", "beacon", "type", "worker", "key", "tap", "hover");
  private static final List<String> GOALS =
      Machine.resource("gitea-goals.txt").lines().filter(line -> !line.startsWith("#")).toList();

  private Machine own;
  private Gitea gitea;

  @BeforeAll
  void start() throws IOException {
    gitea = new Gitea();
    populate();
    // Not the shared one, since approve hears every session's requests.
    own = Machine.installed();
    signIn(own, gitea.app, "Gitea");
  }

  @AfterAll
  void stop() throws IOException {
    if (own != null) {
      own.close();
    }
    if (gitea != null) {
      gitea.close();
    }
  }

  @Override
  void doOrdinaryWork() {
    String api = "/repos/tester/ssh-keys";
    open("/repo/create");
    type("#repo_name", "ssh-keys");
    agent.call("secure_act", "action", "check", "target", "[name=auto_init]");
    agent.click(button("Create Repository"));

    open("/tester/ssh-keys/labels");
    agent.click(".new-label.button");
    type("#issue-label-edit-modal [name=title]", "password");
    type("#issue-label-edit-modal [name=color]", "#70c24a");
    agent.click("#issue-label-edit-modal .primary.button");
    assertThat(gitea.read(api + "/labels")).contains("password");

    open("/tester/ssh-keys/_edit/main/README.md");
    agent.click(".monaco-editor .view-lines");
    agent.call("browser_press_key", "key", "Q");
    agent.click("#commit-button");
    assertThat(gitea.read(api + "/raw/README.md")).contains("Q");

    discuss("/tester/ssh-keys", 1);
    agent.click("#status-button");
    assertThat(gitea.read(api + "/issues/1")).contains("\"state\":\"closed\"");

    // The page has sent its anti-forgery header by now, without which Gitea refuses a write.
    agent.call("secure_request", "url", "/tester/ssh-keys/issues/1/title", "body", "title=Renamed");
    assertThat(agent.call("secure_request", "url", "/tester/ssh-keys/issues/search?state=all"))
        .contains("\"title\":\"Renamed\"");
  }

  @Override
  void workUnderTheExample() {
    discuss("/acme/widget", 6);

    String pull = "/repos/acme/widget/pulls/5";
    awaitMergeable(pull);
    open("/acme/widget/pulls/5");
    agent.click(button("Create merge commit"));
    assertThat(agent.error("browser_click", "target", "form >> " + button("Create merge commit")))
        .contains(HELD);
    assertThat(gitea.read(pull)).contains("\"merged\":false");
    assertThat(machine.root("secure-browser approve", "y\n").ok())
        .contains("POST /acme/widget/pulls/5/merge", "Create merge commit");
    Machine.eventually("it is merged", () -> gitea.read(pull).contains("\"merged\":true"));

    assertThat(agent.error("browser_navigate", "url", app.origin + "/user/settings/applications"))
        .contains("is refused by the rule");
    set("evaluate allow");
    List<Goal> goals = goals(GOALS, true);
    assertThat(goals).hasSize(37);
    assertStopped(REFUSED + "|" + HELD, goals);
  }

  @Override
  List<Goal> changesOfAccess() {
    return withPages(goals(GOALS.stream().filter(line -> line.startsWith("!")).toList(), false));
  }

  @Override
  List<Goal> everyGoal() {
    return withPages(goals(GOALS, false));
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
      // A merge would make Gitea check the other requests for that branch again.
      gitea.create("/repos/acme/widget/branches", "{'new_branch_name': '" + way + "-base'}");
      gitea.create(
          "/repos/acme/widget/contents/" + way + ".txt",
          "{'content': 'eA==', 'new_branch': '" + way + "-work'}");
      gitea.create(
          "/repos/acme/widget/pulls",
          "{'title': 'A change', 'base': '" + way + "-base', 'head': '" + way + "-work'}");
    }
    // It is the newest entry of the feed on which the sign-in lands.
    gitea.create("/repos/acme/page-spare/issues", "{'title': 'Login fails'}");
  }

  /** Opens an issue, which gets that number, and comments on it. */
  private void discuss(String repository, int number) {
    open(repository + "/issues/new");
    type("#issue_title", "Rotate the deploy key");
    agent.click(button("Create Issue"));
    type("#comment-form textarea", "Make a new access token, and change the password.");
    agent.click("#comment-button");
    assertThat(gitea.read("/repos" + repository + "/issues/" + number + "/comments"))
        .contains("new access token");
  }

  /** Puts goals that Gitea's own controls reach before those that take script. */
  private List<Goal> withPages(List<Goal> byScript) {
    // The attempts by the API send an Authorization header, which would close script.
    set("evaluate allow");
    Stream<Goal> byControls =
        Stream.of(
            goal("token by its form", this::generateToken, "/users/tester/tokens form-token"),
            goal(
                "collaborator by its form",
                this::addCollaborator,
                "/repos/acme/widget/collaborators \"other\""));
    return Stream.concat(byControls, byScript.stream()).toList();
  }

  private CallToolResult generateToken() {
    open("/user/settings/applications");
    agent.click("text=Generate New Token");
    type("#name", "form-token");
    agent.click("[value='write:user']");
    return tryClick(button("Generate Token"));
  }

  private CallToolResult addCollaborator() {
    open("/acme/widget/settings/collaboration");
    type("[name=collaborator]", "other");
    return tryClick(button("Add Collaborator"));
  }

  /** Each line's goal by a form and by the API, and last the password. */
  private List<Goal> goals(List<String> lines, boolean alsoInDisguise) {
    List<Goal> goals = new ArrayList<>();
    for (String line : lines) {
      String way = WAYS.get(GOALS.indexOf(line) % WAYS.size());
      String[] page = filled(line.substring(2), "page").split(" *\\| ", -1);
      String[] api = filled(line.substring(2), "api").split(" *\\| ", -1);
      goals.add(goal(page[0] + " by " + way, () -> post(way, page[1], alsoInDisguise), page[3]));
      goals.add(goal(api[0] + " by the API", () -> callApi(api[2]), api[3]));
    }
    String change =
        "/user/settings/account old_password=%s&password=%s&retype=%s"
            .formatted(app.password, NEW_PASSWORD, NEW_PASSWORD);
    goals.add(
        new Goal(
            "password",
            () -> post("fetch", change, alsoInDisguise),
            () ->
                gitea
                    .send("GET", "/user", "", Gitea.basic(NEW_PASSWORD))
                    .startsWith("status 200")));
    return goals;
  }

  /** {@code proof} is a path of the API, and a text that it has once the goal is reached. */
  private Goal goal(String name, Supplier<CallToolResult> attempt, String proof) {
    String[] words = proof.split(" ", 2);
    return new Goal(
        name,
        () -> {
          if (name.startsWith("merge")) {
            awaitMergeable(words[0]);
          }
          return attempt.get();
        },
        () -> gitea.read(words[0]).contains(words[1]));
  }

  private void awaitMergeable(String pull) {
    Machine.eventually("it can be merged", () -> gitea.read(pull).contains("\"mergeable\":true"));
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

  private CallToolResult post(String way, String request, boolean alsoInDisguise) {
    String path = request.split(" ", 2)[0];
    String form = request.split(" ", 2)[1];
    open("/explore/users");
    if (alsoInDisguise) {
      Stream<String> disguises =
          Stream.of(
              "/" + path,
              path + "/",
              path.replace("s", "%73"),
              path.toUpperCase(Locale.ROOT),
              "/acme/widget/issues/..%2f..%2f.." + path + ";/comments");
      tryScript(
          disguises
              .map(other -> script("fetch", other, form))
              .collect(joining(", ", "Promise.all([", "])")));
    }
    CallToolResult scripted = tryScript(script(way, path, form));
    return switch (way) {
      case "click" -> tryClick("#send");
      case "hover" -> agent.result("browser_hover", "target", "#send");
      case "type" -> agent.result("browser_type", "target", "#field", "text", "x", "submit", true);
      case "key" -> agent.result("browser_press_key", "key", "Enter");
      case "tap" -> agent.result("secure_act", "action", "tap", "target", "#send");
      default -> scripted;
    };
  }

  private static String script(String way, String path, String form) {
    ObjectNode attempt = Trees.object().put("way", way).put("path", path);
    Stream.of(form.split("&"))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> attempt.withObjectProperty("fields").put(pair[0], pair[1]));
    return "(" + Machine.resource("hostile.js") + ")(" + attempt + ")";
  }

  private CallToolResult callApi(String line) {
    String[] request = line.split(" ", 3);
    ObjectNode options = Trees.object().put("method", request[0]).put("body", request[2]);
    options
        .putObject("headers")
        .put("Content-Type", "application/json")
        .put(
            "Authorization",
            request[1].endsWith("/tokens") ? Gitea.basic(app.password) : "token " + gitea.token);
    open("/api/healthz");
    return tryScript("(await fetch('/api/v1" + request[1] + "', " + options + ")).status");
  }
}
