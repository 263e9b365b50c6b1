package securebrowser.signin.page;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import securebrowser.common.Messages.Typed;
import securebrowser.common.Origin;
import securebrowser.common.Text;
import securebrowser.config.Site;
import securebrowser.config.Urls;

/**
 * The origins on which a lesson's buttons may type. One more is added only by a yes in the
 * terminal, as with any change to a site file.
 */
public final class LessonOrigins {
  private final Supplier<Typed> terminal;
  private final Set<Origin> refused = new HashSet<>();
  private Site site;
  private Optional<Origin> asked = Optional.empty();

  public LessonOrigins(Site site, Supplier<Typed> terminal) {
    this.site = site.untaught(site.loginOrigins(), Optional.empty());
    this.terminal = terminal;
  }

  public Site site() {
    return site;
  }

  Set<Origin> refused() {
    return Set.copyOf(refused);
  }

  Optional<Origin> firstUnregistered(List<String> urls) {
    return urls.stream()
        .flatMap(url -> Urls.originOf(url).stream())
        .filter(origin -> !site.origins().contains(origin))
        .findFirst();
  }

  void ask(Origin origin) {
    Urls.requireSecure(origin);
    // Only what is typed after the question answers it.
    while (terminal.get().line().isPresent()) {}
    System.err.print(
        "\nMay the stored name, password and code of %s be typed on %s? [y/N] "
            .formatted(site.name(), origin));
    asked = Optional.of(origin);
  }

  /** What to tell the person, once the terminal has answered. */
  Optional<String> listen() {
    if (asked.isEmpty()) {
      return Optional.empty();
    }
    Origin origin = asked.get();
    Optional<String> answer = terminal.get().line();
    if (answer.isEmpty()) {
      return Optional.empty();
    }
    asked = Optional.empty();
    boolean yes = Text.strip(answer.get()).matches("(?i)y|yes");
    if (yes) {
      site =
          site.untaught(
              Stream.concat(site.loginOrigins().stream(), Stream.of(origin)).toList(),
              Optional.empty());
    } else {
      refused.add(origin);
    }
    String words = origin + (yes ? " is registered for this lesson." : " is not registered.");
    System.err.println(words + " Go on in the page.");
    return Optional.of(words);
  }
}
