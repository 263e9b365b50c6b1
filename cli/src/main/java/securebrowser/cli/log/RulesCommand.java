package securebrowser.cli.log;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import securebrowser.cli.client.ProfileOption;
import securebrowser.common.Arguments;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.config.Config;
import securebrowser.config.Rule;
import securebrowser.config.Site;
import securebrowser.config.browser.Profile;
import securebrowser.config.browser.Profiles;
import securebrowser.config.json.Trees;
import securebrowser.console.Host;
import securebrowser.console.JsonOption;
import securebrowser.console.JsonOutput;
import securebrowser.log.LogEntry;
import securebrowser.rules.AccessChange;
import securebrowser.rules.Rulebook;
import securebrowser.rules.Verdict;
import securebrowser.rules.WebRequest;

/** Help in writing rules. Neither command changes anything. */
@Command(name = "rules", description = "Try a site's rules, or draft some from the log.")
public final class RulesCommand {
  private static final int MAX_WRITES = 100_000;
  private static final int MAX_SUGGESTIONS = 40;

  /** What {@code check} prints. */
  private record Answer(
      String answer,
      Optional<String> rule,
      String because,
      boolean write,
      Optional<String> sensitive) {
    static Answer of(Verdict verdict) {
      return new Answer(
          verdict.effect().word(),
          verdict.reason().map(Verdict.Reason::rule),
          verdict
              .reason()
              .map(reason -> "by " + reason.words())
              .orElse(
                  verdict.write()
                      ? "no rule or \"writes\" limits it"
                      : "it is a read, and no rule matches"),
          verdict.write(),
          verdict.changes().stream().findFirst().map(AccessChange::words));
    }

    String words() {
      return answer + ": " + because + sensitive.map(change -> "; it " + change).orElse("");
    }
  }

  @Command(description = "Print the answer that a request would get, and the rule that gives it.")
  void check(
      @Parameters(paramLabel = "SITE") SiteName name,
      @Parameters(paramLabel = "METHOD", description = "Such as POST, or WEBSOCKET.") String method,
      @Parameters(
              paramLabel = "PATH",
              description = "A path on the site, or a whole URL, with any query.")
          String path,
      @Mixin BodyOptions body,
      @Mixin ProfileOption wanted,
      @Mixin JsonOption json) {
    Config config = Host.config();
    Site site = config.site(name);
    Profile profile = Profiles.load(config, wanted.name().orElse(site.profile()));
    if (!profile.logins().equals(site.profile())) {
      throw new Arguments.Wrong(name + " is not a site of the profile " + profile.name());
    }
    WebRequest request = requestOf(site, Text.strip(method), Text.strip(path), body);
    List<Site> sites = config.sites().of(site.profile());
    Answer answer = Answer.of(new Rulebook(profile, sites, (any, origin) -> false).judge(request));
    System.out.println(json.isGiven() ? JsonOutput.of(answer) : answer.words());
    // Where a login reaches is known only to its browser.
    Answer signedIn =
        Answer.of(new Rulebook(profile, sites, (one, origin) -> one.equals(site)).judge(request));
    if (!signedIn.answer().equals(answer.answer())) {
      System.err.printf(
          "note: if the login of %s reaches that origin, it is %s%n", name, signedIn.words());
    }
  }

  @Command(description = "Turn the log's writes on a site into a list of rules to review.")
  void suggest(@Parameters(paramLabel = "SITE") SiteName name, @Mixin JsonOption json)
      throws IOException {
    Site site = Host.config().site(name);
    Set<String> own = site.rules().list().stream().map(Rule::text).collect(toSet());
    List<LogEntry> writes =
        new Selection(Optional.empty(), Optional.of(name), Optional.empty(), true)
            .newest(MAX_WRITES, false, file -> {}).stream()
                .filter(
                    write -> write.text("site").equals(name.value()) && write.fact("by").isEmpty())
                .filter(write -> !own.contains(write.text("rule")))
                .toList();
    Rulebook rulebook =
        new Rulebook(
            Profiles.load(Host.config(), site.profile()), List.of(site), (any, origin) -> true);
    List<Suggestion> all =
        Suggestion.from(writes, site.origin(), write -> changeOf(write, rulebook));
    if (json.isGiven()) {
      System.out.println(JsonOutput.of(all));
    } else if (all.isEmpty()) {
      System.out.println(
          "The log has no write on %s that its rules do not already name. Let an agent do its usual work first."
              .formatted(name));
    } else {
      print(all, name);
    }
  }

  private static void print(List<Suggestion> all, SiteName name) {
    System.out.println(
        "// Review each line: the log shows what the agent did, not what you wanted.");
    System.out.println(
        "// Then add those that you keep with: sudo secure-browser site set %s --rule 'RULE'"
            .formatted(name));
    List<Suggestion> shown = all.stream().limit(MAX_SUGGESTIONS).toList();
    int width = shown.stream().mapToInt(it -> it.rule().length()).max().orElse(0) + 3;
    for (Suggestion one : shown) {
      System.out.printf(
          "%-" + width + "s  // %d sent%s%s%n",
          Trees.quote(one.rule()) + ",",
          one.sent(),
          one.refused() > 0 ? ", " + one.refused() + " not sent" : "",
          one.sensitive().map(change -> "; it " + change).orElse(""));
    }
    if (shown.size() < all.size()) {
      System.out.println(
          "// " + (all.size() - shown.size()) + " rarer ones are left out; --json has them all.");
    }
  }

  /** The change of access that a write's path shows. Older entries of the log do not record it. */
  private static Optional<String> changeOf(LogEntry write, Rulebook rulebook) {
    return WebRequest.of(write.text("method"), write.text("origin") + write.text("path"))
        .flatMap(request -> Answer.of(rulebook.judge(request)).sensitive());
  }

  private static WebRequest requestOf(Site site, String method, String path, BodyOptions body) {
    if (!Rule.METHODS.contains(method.toUpperCase(Locale.ROOT))) {
      throw new Arguments.Wrong(
          Text.quote(method) + " is no method; write one such as GET, POST or WEBSOCKET");
    }
    return body.request(method, path.startsWith("/") ? site.origin() + path : path)
        .orElseThrow(
            () -> new Arguments.Wrong("a path begins with /, and a whole URL with https://"));
  }
}
