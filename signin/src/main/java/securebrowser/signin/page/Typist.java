package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.config.Site;
import securebrowser.config.Urls;
import securebrowser.pages.Typing;
import securebrowser.signin.plan.Remedies;

/** The only code that gives a page a secret, and the origin checks around that. */
final class Typist {
  private final Site site;

  Typist(Site site) {
    this.site = site;
  }

  /** Fails unless the page, every frame around the field and the form's targets are registered. */
  void check(LiveControl field) {
    checkFrames(field.frame());
    destinationsOf(field.element()).forEach(url -> require(url, "the form's target"));
  }

  /** The addresses that {@link #check} goes by, the page's first. */
  static List<String> placesOf(Frame frame, Optional<ElementHandle> field) {
    List<String> places = new ArrayList<>();
    Stream.iterate(frame, Objects::nonNull, Frame::parentFrame)
        .forEach(outer -> places.add(0, outer.url()));
    field.map(Typist::destinationsOf).ifPresent(places::addAll);
    return places;
  }

  /** These URLs come from the browser. Only after them may a frame's own script be asked. */
  void checkFrames(Frame innermost) {
    for (Frame frame = innermost; frame != null; frame = frame.parentFrame()) {
      require(frame.url(), frame.parentFrame() == null ? "the page" : "the field's frame");
    }
  }

  /** Returns false if the field did not keep the focus, so that the text is incomplete. */
  boolean type(LiveControl field, Secret secret) {
    return type(field, secret.reveal());
  }

  /** Types a code into its one field, or a character into each box. */
  boolean typeCode(List<LiveControl> boxes, Secret code) {
    String text = code.reveal();
    if (boxes.size() == 1) {
      return type(boxes.get(0), text);
    }
    if (boxes.size() != text.length()) {
      throw new Failure(
          "the code has %d characters but the page has %d boxes; check the code"
              .formatted(text.length(), boxes.size()));
    }
    return IntStream.range(0, boxes.size())
        .allMatch(i -> type(boxes.get(i), text.substring(i, i + 1)));
  }

  private static List<String> destinationsOf(ElementHandle field) {
    List<?> urls = (List<?>) Objects.requireNonNull(field.evaluate(Typing.DESTINATIONS));
    return urls.stream().map(String::valueOf).toList();
  }

  private void require(String url, String what) {
    Optional<Origin> origin = Urls.originOf(url);
    if (origin.filter(site.origins()::contains).isEmpty()) {
      throw new Failure(new Remedies(site).mismatch(what, origin));
    }
  }

  private boolean type(LiveControl field, String text) {
    check(field);
    List<String> origins = site.origins().stream().map(Origin::toString).toList();
    Map<String, Object> what = Map.of("text", text, "origins", origins);
    String stopped = String.valueOf(field.element().evaluate(Typing.TYPE, what));
    if (!stopped.isEmpty() && !stopped.equals("lost")) {
      require(stopped, "the form's target");
    }
    return stopped.isEmpty();
  }
}
