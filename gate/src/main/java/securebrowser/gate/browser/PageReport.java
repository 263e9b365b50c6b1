package securebrowser.gate.browser;

import static java.util.stream.Collectors.joining;

import java.util.List;
import securebrowser.common.json.Json;

/** The page after a call, as observe.js reports it. Nothing in it is masked yet. */
public record PageReport(Json json) {
  public String url() {
    return json.get("url").asString("");
  }

  public String title() {
    return frames().isEmpty() ? "" : frames().get(0).get("title").asString("");
  }

  /** The main frame first; null for one that could not be asked. */
  public List<Json> frames() {
    return json.get("frames").items();
  }

  public List<Json> tabs() {
    return json.get("tabs").items();
  }

  public boolean hasModal() {
    return json.get("modal").isPresent();
  }

  /** Differs between tabs, and after each load. */
  public String document() {
    return tabs().stream()
            .filter(tab -> tab.get("current").isTrue())
            .map(tab -> tab.get("id").toString())
            .collect(joining())
        + " "
        + json.get("frames").get(0).get("document");
  }
}
