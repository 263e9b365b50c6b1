package securebrowser.gate.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Records;
import securebrowser.common.StateItem;
import securebrowser.config.json.Trees;
import securebrowser.gate.mask.PageText;
import securebrowser.pages.ControlFacts;
import securebrowser.pages.PageFacts;

/** What is behind a {@link FakeDriver}: one tab, with its cookies and storage, on fake sites. */
final class FakeBrowser {
  final FakeDriver driver = new FakeDriver();

  /** The origins on which the agent's script has run. */
  final Set<String> scripted = new HashSet<>();

  /** The origins that have sent an Authorization header. */
  final Set<String> authorized = new HashSet<>();

  /** The tokens that the gate has written where the agent's script had run. */
  final List<String> exposedTokens = new ArrayList<>();

  final List<NavigationHistory.Step> steps = new ArrayList<>();
  BrowserState state = BrowserState.EMPTY;
  String url = "about:blank";
  boolean showsForm;
  boolean hasUnansweredRequest;
  private final List<FakeSite> sites;
  private long call;

  FakeBrowser(List<FakeSite> sites) {
    this.sites = sites;
    driver.on("start", given -> state = Records.read(given.path("state"), BrowserState.class));
    driver.on("enter", given -> enter(Records.read(given.path("state"), BrowserState.class)));
    driver.on("tool", given -> load("GET", given.at("/args/url").asText()));
    driver.on("reopen", given -> load("GET", given.at("/urls/0").asText()));
    driver.on("act", given -> load("GET", url));
    driver.on("observe", given -> report());
    driver.on("state", given -> visible(Trees.array()));
    driver.on(
        "state.last",
        given -> Map.of("state", visible(given.path("unseen")), "whole", !hasUnansweredRequest));
    driver.on("journey", given -> new NavigationHistory(steps, call));
    driver.on("survey", given -> List.of(survey()));
    driver.on("origins", given -> List.of(origin()));
    driver.on("authorized", given -> authorized);
  }

  /** A call that loads a page. All of a site's but /public are for its account only. */
  String load(String method, String address) {
    call++;
    step(method, address);
    showsForm = url.endsWith("/login");
    for (FakeSite site : sites) {
      if (origin().equals(site.origin)
          && !showsForm
          && !url.endsWith("/public")
          && (url.endsWith("/logout") || url.endsWith("/admin") || !request(site))) {
        step("GET", site.origin + "/login");
        showsForm = true;
      }
    }
    return url;
  }

  /** A call that acts on the page, and loads none. */
  void touch() {
    call++;
  }

  /** Sends the site a request, keeps the token that it answers with, and tells if it was let in. */
  boolean request(FakeSite site) {
    Optional<String> token = site.visit(state);
    token.ifPresent(next -> put(site, next));
    return token.isPresent();
  }

  void put(FakeSite site, String token) {
    state = state.with(site.stateOf(token));
  }

  String origin() {
    return url.replaceFirst("^(https://[^/]*).*", "$1");
  }

  private void step(String method, String address) {
    url = address;
    steps.add(
        new NavigationHistory.Step(PageText.of(address.split("#", 2)[0]), method, true, call));
  }

  private long enter(BrowserState written) {
    BrowserState values = written.filter(item -> !item.value().asText().isEmpty());
    sites.stream()
        .filter(site -> scripted.contains(site.origin))
        .forEach(site -> site.tokenIn(values).ifPresent(exposedTokens::add));
    state = state.filter(item -> written.get(item.key()).isEmpty()).with(values);
    return call;
  }

  // A driver reads the storage of open tabs, and of the further origins that it is asked for.
  private BrowserState visible(JsonNode further) {
    return state.filter(
        item ->
            item.kind() == StateItem.Kind.COOKIE
                || item.scope().equals(origin())
                || further.valueStream().anyMatch(it -> it.asText().equals(item.scope())));
  }

  private Map<String, Object> report() {
    return Map.of(
        "url", url,
        "frames", List.of(Map.of("title", "", "document", call, "passwords", showsForm ? 1 : 0)),
        "tabs", List.of(Map.of("id", 1, "url", url, "current", true)),
        "closedTabs", 0,
        "crashedTabs", 0,
        "dropped", Map.of("messages", 0, "requests", 0),
        "downloads", Map.of("running", 0),
        "state", visible(Trees.array()),
        "authorized", authorized);
  }

  private String survey() {
    List<JsonNode> form =
        List.of(
            control("input", "text", "Username"),
            control("input", "password", "Password"),
            control("button", "submit", "Sign in"));
    return Trees.text(
        Records.tree(
            Map.of("controls", showsForm ? form : List.of(), "text", "", "signs", PageFacts.NONE)));
  }

  private static JsonNode control(String tag, String type, String text) {
    ObjectNode facts = (ObjectNode) Records.tree(ControlFacts.ofMatch(text));
    return facts.put("tag", tag).put("type", type).put("form", 0).put("shown", true);
  }
}
