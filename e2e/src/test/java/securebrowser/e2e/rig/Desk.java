package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** A page of an app that takes a file and gives one. */
public final class Desk {
  public static final String REPORT = "id,total\n1,42\n";

  private final App app;
  private final String url;

  public Desk(App app) {
    this.app = app;
    app.page("/sent", "Thanks");
    app.on(
        "/report",
        visit ->
            visit
                .with("Content-Disposition", "attachment; filename=report.csv")
                .send(200, REPORT.getBytes(UTF_8)));
    url =
        app.page(
            "/desk",
            "<form method=post action=/sent enctype=multipart/form-data><input type=file name=f><button>Send</button></form><a href=/report>Report</a>");
  }

  /** Sends a file, and returns the request that the app got. */
  public String upload(Agent agent, String path) {
    agent.open(url);
    agent.call("secure_act", "action", "set_files", "target", "input", "paths", List.of(path));
    assertThat(agent.click("button")).contains("Thanks");
    List<App.Visit> sent = app.visitsTo("/sent");
    return sent.get(sent.size() - 1).body();
  }

  /** The error for a file that may not be sent. */
  public String refusal(Agent agent, String path) {
    return agent.error(
        "secure_act", "action", "set_files", "target", "input", "paths", List.of(path));
  }

  /** Downloads the report, and returns its path in the exchange. */
  public String download(Agent agent) {
    agent.open(url);
    return agent.download("a");
  }
}
