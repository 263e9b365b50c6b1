package securebrowser.signin;

import securebrowser.viewer.Input;
import securebrowser.viewer.ViewerServer;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Origin;
import securebrowser.common.config.Site;
import securebrowser.common.json.Json;
import securebrowser.signin.page.Harvest;
import securebrowser.signin.page.NeedsHuman;
import securebrowser.signin.page.Window;

/** Lets a person finish a sign-in in the helper's browser, and watches for the session. */
public final class HandOff {
  public static final Duration LIMIT = Duration.ofMinutes(15);
  private static final long PROVE_AFTER_MILLIS = 800;

  private final Site site;
  private final Window window;
  private final Runnable assist;
  private final Supplier<Optional<Harvest.Session>> harvest;
  private @Nullable Page shown;
  private @Nullable CDPSession cast;
  private long touchedAt;
  private long triedAt;

  public HandOff(
      Site site, Window window, Runnable assist, Supplier<Optional<Harvest.Session>> harvest) {
    this.assist = assist;
    this.site = site;
    this.window = window;
    this.harvest = harvest;
  }

  /**
   * With {@code inPage} false, the person has the browser's own window. {@code save} comes before
   * the page is told.
   */
  public void run(boolean inPage, Consumer<Harvest.Session> save) throws IOException {
    if (Origin.ofUrl(window.page().url()).isEmpty()) {
      window.visit(site.loginUrl());
    }
    try (ViewerServer viewer = inPage ? new ViewerServer() : null) {
      for (long end = System.nanoTime() + LIMIT.toNanos();
          System.nanoTime() < end;
          window.pause()) {
        Optional<Harvest.Session> session = step(viewer);
        if (session.isPresent()) {
          save.accept(session.get());
          if (viewer != null) {
            viewer.show(
                "done",
                Json.of(
                    "Signed in to "
                        + site.name()
                        + ". The session is saved; you can close this page."));
          }
          return;
        }
      }
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    throw new NeedsHuman(
        "no session was proved within "
            + LIMIT.toMinutes()
            + " minutes; if you did sign in, set check_url and success");
  }

  private Optional<Harvest.Session> step(@Nullable ViewerServer viewer)
      throws InterruptedException {
    try {
      if (viewer != null && !relay(viewer)) {
        return Optional.empty();
      }
      // A proof holds up the picture, so it waits until the person rests and no form is left.
      long now = System.currentTimeMillis();
      if (now - Math.max(touchedAt, triedAt) < PROVE_AFTER_MILLIS) {
        return Optional.empty();
      }
      triedAt = now;
      assist.run();
      return window.mayBeSignedIn(site) ? harvest.get() : Optional.empty();
    } catch (PlaywrightException pageChanged) {
      return Optional.empty();
    }
  }

  /** Returns whether anyone has looked yet. */
  private boolean relay(ViewerServer viewer) throws InterruptedException {
    Page page = window.page();
    Optional<Origin> origin = Origin.ofUrl(page.url());
    viewer.show(
        "page",
        Json.object()
            .put("heading", "Sign in to " + site.name())
            .put("control", true)
            .put("origin", origin.map(Origin::toString).orElse("no web origin"))
            .put("registered", origin.filter(site.origins()::contains).isPresent()));
    Page wanted = viewer.isWatched() ? page : null;
    if (!Objects.equals(wanted, shown)) {
      recast(wanted, viewer);
    }
    for (Optional<Json> event = viewer.input(0); event.isPresent(); event = viewer.input(0)) {
      Optional<Input> input = Input.of(event.get());
      if (cast != null && input.isPresent()) {
        boolean hovering =
            event.get().get("type").asString().equals("mouseMoved")
                && event.get().get("buttons").asLong(0) == 0;
        touchedAt = hovering ? touchedAt : System.currentTimeMillis();
        send(cast, input.get().method(), input.get().params());
      }
    }
    return wanted != null || triedAt > 0;
  }

  private void recast(@Nullable Page page, ViewerServer viewer) {
    CDPSession old = cast;
    Page before = shown;
    cast = null;
    shown = null;
    if (old != null && before != null && !before.isClosed()) {
      old.detach();
    }
    if (page != null) {
      CDPSession session = page.context().newCDPSession(page);
      session.on(
          "Page.screencastFrame",
          event -> {
            Json frame = Json.parse(event.toString());
            viewer.show("picture", Input.picture(frame));
            send(
                session,
                "Page.screencastFrameAck",
                Json.object().put("sessionId", frame.get("sessionId")));
          });
      send(session, "Page.startScreencast", Json.object().put("format", "jpeg").put("quality", 70));
      cast = session;
      shown = page;
    }
  }

  private static void send(CDPSession session, String method, Json params) {
    try {
      session.send(
          method, com.google.gson.JsonParser.parseString(params.toString()).getAsJsonObject());
    } catch (PlaywrightException pageClosed) {
      // The next round casts the page that is left.
    }
  }
}
