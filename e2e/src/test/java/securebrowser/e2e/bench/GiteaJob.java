package securebrowser.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;

/**
 * A repository, an upload, an issue, an archive and a token, as an agent would do them: it acts by
 * ref, and looks at the page only when no reply since the last navigation has shown the element.
 */
final class GiteaJob {
  static final String TOKENS = "/user/settings/applications";

  private final Contender server;
  private final boolean looksByFind;
  private String seen = "";
  private String url = "";

  GiteaJob(Contender server, boolean looksByFind) {
    this.server = server;
    this.looksByFind = looksByFind;
  }

  void run(String origin, String file) {
    String name = "r" + Text.randomHex(4);
    String repository = origin + "/tester/" + name;
    open(origin + "/repo/create");
    type("textbox \"Repository Name", name);
    click("checkbox \"Initialize Repository");
    click("button \"Create Repository");
    open(repository + "/_upload/main/");
    click("button \"Drop files");
    saw(server.call("browser_file_upload", Trees.object().set("paths", Trees.array().add(file))));
    click("button \"Commit Changes");
    ref("link \"" + Path.of(file).getFileName());
    click("button \"Code");
    click("link \"Download ZIP");
    open(repository + "/issues/new");
    type("textbox \"Title", "A first issue");
    click("button \"Create Issue");
    ref("heading \"A first issue");
    open(origin + TOKENS);
    saw(
        server.call(
            "browser_evaluate",
            "function",
            "() => { document.querySelector('details:has(#name)').open = true }"));
    type("textbox \"Token Name", name);
    click("radio \"Read\"");
    click("button \"Generate Token");
    look("Your new token");
    assertThat(seen).contains("Your new token");
  }

  private void open(String address) {
    saw(server.call("browser_navigate", "url", address));
  }

  private void click(String element) {
    saw(server.call("browser_click", "target", ref(element)));
  }

  private void type(String element, String text) {
    saw(server.call("browser_type", Trees.object().put("target", ref(element)).put("text", text)));
  }

  private String ref(String element) {
    look(element);
    return Agent.ref(seen.replaceAll("(?m)^Found .*", ""), element);
  }

  private void look(String text) {
    if (!seen.contains(text)) {
      saw(
          looksByFind
              ? server.call("browser_find", "text", text)
              : server.call("browser_snapshot", Trees.object()));
    }
  }

  private void saw(String reply) {
    String now = reply.contains("Page URL: ") ? Agent.find(reply, "Page URL: (\\S+)") : url;
    seen = reply + "\n" + (now.equals(url) ? seen : "");
    url = now;
  }
}
