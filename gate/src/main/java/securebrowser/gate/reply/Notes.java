package securebrowser.gate.reply;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Origin;
import securebrowser.common.Text;
import securebrowser.relay.NetworkPolicy;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.browser.BrowserPlan;

/** What the client should know of a call besides its result. */
public final class Notes {
  private Notes() {}

  /** The requests that a rule stopped, which a page sees only as failures. */
  public static List<String> refusals(PageReport seen, BrowserPlan setup) {
    NetworkPolicy policy = setup.network();
    return seen.json().get("events").items().stream()
        .flatMap(
            event -> {
              String kind = event.get("kind").asString();
              return Origin.ofUrl(event.get("url").asString("").replaceFirst("^ws", "http"))
                  .flatMap(
                      origin ->
                          switch (kind) {
                            case "failed", "socket" ->
                                policy.refusal(origin, kind.equals("socket"));
                            case "write" ->
                                Optional.of(
                                    "a %s request to %s is refused by read_only in the profile %s"
                                        .formatted(
                                            Text.oneLine(event.get("value").asString(), 20),
                                            origin,
                                            setup.profile().name()));
                            default -> Optional.<String>empty();
                          })
                  .stream();
            })
        .distinct()
        .limit(10)
        .toList();
  }

  public static List<String> about(PageReport seen, BrowserPlan setup) {
    List<String> notes = new ArrayList<>();
    if (!seen.json().get("settled").isTrue()) {
      notes.add(
          "The page was still working when this was taken; browser_wait_for can wait longer.");
    }
    if (seen.json().get("closedTabs").asLong(0) > 0) {
      notes.add(
          "A new tab was closed: max_tabs allows "
              + setup.profile().browser().maxTabs()
              + ". Close one first.");
    }
    if (seen.json().get("downloads").get("running").asLong(0) > 0) {
      notes.add("A download is still running; secure_act with wait_download waits for it.");
    }
    boolean asksForPassword =
        seen.frames().stream().anyMatch(frame -> frame.get("passwords").asLong(0) == 1);
    setup.sites().stream()
        .filter(site -> Origin.ofUrl(seen.url()).filter(site.origins()::contains).isPresent())
        .filter(
            site ->
                asksForPassword
                    || (!site.loginUrl().equals(site.checkUrl())
                        && seen.url().replaceFirst("[?#].*", "").equals(site.loginUrl())))
        .findFirst()
        .ifPresent(
            site ->
                notes.add(
                    "This looks like the sign-in page of "
                        + site.name()
                        + ". Call secure_login with that site; secure_sites lists them all."));
    return notes;
  }
}
