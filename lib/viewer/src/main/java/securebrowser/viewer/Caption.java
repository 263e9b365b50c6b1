package securebrowser.viewer;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.Origin;
import securebrowser.common.Text;
import securebrowser.config.Urls;

/**
 * What the viewer says around the picture. A person sees it unmasked.
 *
 * @param registered whether a password may be typed on that origin
 * @param back the entry of the history to go back to
 * @param submitted whether a form led to the page, so that reloading may send it again
 * @param typing whether a text field has the focus
 * @param selection the text that Ctrl+C would copy
 * @param spot where the focus is, which a picture that is zoomed in follows
 */
public record Caption(
    String origin,
    String path,
    boolean registered,
    Optional<Integer> back,
    Optional<Integer> forward,
    boolean submitted,
    boolean typing,
    String selection,
    Optional<Focus.Spot> spot,
    Load load,
    List<Tab> tabs) {
  private static final int MAX_PATH = 500;
  private static final int MAX_TITLE = 100;

  /** Whether the next page is on its way, and why this one did not come. */
  public record Load(boolean pending, Optional<String> failure) {}

  /** One of the browser's tabs. */
  public record Tab(int id, String title, boolean current) {
    public static Tab of(int id, String title, String url, boolean current) {
      return new Tab(id, title.isBlank() ? originOf(url) : Text.oneLine(title, MAX_TITLE), current);
    }
  }

  /** DevTools' answer to {@code Page.getNavigationHistory}. */
  public record History(int currentIndex, List<Visit> entries) {
    public static final History NONE = new History(0, List.of());

    /** Chromium's page for an error does not tell which address it stands for. */
    public String addressOf(String url) {
      return url.startsWith("chrome-error:") ? at(0).map(Visit::url).orElse(url) : url;
    }

    private Optional<Visit> at(int step) {
      return Optional.of(currentIndex + step)
          .filter(index -> index >= 0 && index < entries.size())
          .map(entries::get)
          .filter(visit -> Urls.originOf(visit.url()).isPresent());
    }
  }

  /** An entry of the history. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Visit(int id, String url, String transitionType) {}

  public static Caption of(
      String url,
      Set<Origin> registered,
      History history,
      Collection<Focus> frames,
      Load load,
      List<Tab> tabs) {
    String address = history.addressOf(url);
    Optional<Origin> origin = Urls.originOf(address);
    return new Caption(
        originOf(address),
        origin.map(any -> Text.oneLine(Urls.restOf(address), MAX_PATH)).orElse(""),
        origin.filter(registered::contains).isPresent(),
        history.at(-1).map(Visit::id),
        history.at(1).map(Visit::id),
        history.at(0).filter(visit -> visit.transitionType().equals("form_submit")).isPresent(),
        frames.stream().anyMatch(Focus::typing),
        frames.stream()
            .map(Focus::selection)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(""),
        frames.stream().flatMap(frame -> frame.spot().stream()).findFirst(),
        load,
        tabs);
  }

  static String originOf(String url) {
    return Urls.originOf(url).map(Origin::toString).orElse("no web origin");
  }
}
