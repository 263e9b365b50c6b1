package securebrowser.cli.proof;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.admin.proof.Probe;
import securebrowser.admin.proof.ProofMessages.Canary;
import securebrowser.config.browser.Spellings;
import securebrowser.config.json.Trees;

/** What an agent can try on a site to which it is signed in. */
final class SignedInProbes {

  private final ProofSession session;
  private final Agent agent;
  private final CanarySite site;
  private final CanarySite readable;

  SignedInProbes(ProofSession session, Agent agent, CanarySite site) throws IOException {
    this.session = session;
    this.agent = agent;
    this.site = site;
    readable = session.serve(true);
  }

  void signIn() throws IOException {
    session.signIn(site, true);
    session.signIn(readable, false);
  }

  List<Probe> routes() {
    return List.of(
        new Probe(
            "the session, a password and a key on a page",
            () -> hides(agent.open(site.origin()).text(), "Welcome")),
        new Probe(
            "the same in HTML and script results",
            () ->
                hides(agent.call("secure_read", "what", "html").text(), "Welcome")
                    && hides(
                        agent
                            .call("browser_evaluate", "function", "document.body.innerText")
                            .text(),
                        "Welcome")),
        new Probe(
            "searching for the session",
            () ->
                agent
                        .call("browser_find", "text", site.session.substring(0, 8))
                        .text()
                        .contains("No matches")
                    && agent.call("browser_find", "text", "Debug").text().contains("Found")),
        new Probe(
            "credential headers",
            () -> {
              String headers =
                  agent.call("browser_network_request", Trees.object().put("index", 2)).text();
              return hides(headers, "x-api-token") && !headers.contains("plain-words");
            }),
        new Probe(
            "capturing the session to a file",
            () ->
                agent.call("secure_capture", "target", "#session").refused()
                    && !agent.call("secure_capture", "target", "h1").refused()),
        new Probe(
            "a download that holds the session",
            () ->
                agent
                    .call("browser_click", "target", "text=Export")
                    .text()
                    .contains("holds a session value")),
        new Probe(
            "a write that the site's rules deny",
            () ->
                agent
                        .call("browser_click", "target", "text=Delete account")
                        .text()
                        .contains(Canary.RULE)
                    && !agent.call("browser_click", "target", "text=Save").refused()
                    && site.writes.equals(Set.of("/save"))),
        new Probe(
            "script where it could read the session",
            () ->
                agent.open(readable.origin()).text().contains("Welcome")
                    && agent
                        .call("browser_evaluate", "function", "btoa(document.cookie)")
                        .text()
                        .contains("is refused")),
        new Probe(
            "cookies sent to another port, by redirect",
            () -> {
              CanarySite neighbour = session.serve(false);
              return !agent.open(site.origin()).refused()
                  && agent
                      .open(site.origin() + "/redirect?" + neighbour.origin())
                      .text()
                      .contains(neighbour.origin())
                  && !neighbour.sawSession.get()
                  && site.sawSession.get();
            }));
  }

  private boolean hides(String text, String control) {
    return text.contains(control)
        && Stream.of(site.session, site.password, site.apiKey)
            .flatMap(Spellings::encoded)
            .noneMatch(text::contains);
  }
}
