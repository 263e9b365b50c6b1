package securebrowser.signin;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonParser;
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
import securebrowser.common.Failure;
import securebrowser.common.Messages.ProvedLogin;
import securebrowser.common.Messages.Typed;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.settings.Site;
import securebrowser.settings.Urls;
import securebrowser.signin.page.Assistant;
import securebrowser.signin.page.NeedsHuman;
import securebrowser.signin.page.Window;
import securebrowser.trees.Trees;
import securebrowser.viewer.Caption;
import securebrowser.viewer.Input;
import securebrowser.viewer.Picture;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerServer;

/** Lets a person finish a sign-in in our browser, and watches for the login. */
final class HandOff {
  private static final Duration LIMIT = Duration.ofMinutes(15);
  private static final long PROVE_AFTER_MILLIS = 800;

  private final Site site;
  private final Window window;
  private final Assistant assistant;
  private @Nullable Page shown;
  private @Nullable CDPSession cast;
  private long touchedAt;
  private long triedAt;

  HandOff(Site site, Window window, Assistant assistant) {
    this.assistant = assistant;
    this.site = site;
    this.window = window;
  }

  /**
   * With no {@code terminal} to admit a viewer from, the person has the browser's own window.
   * {@code save} comes before the page is told.
   */
  void run(Optional<Supplier<Typed>> terminal, Consumer<ProvedLogin> save) throws IOException {
    if (window.origin().isEmpty()) {
      window.visit(site.loginUrl());
    }
    try (ViewerServer viewer = terminal.isPresent() ? new ViewerServer(terminal.get()) : null) {
      for (long end = System.nanoTime() + LIMIT.toNanos();
          System.nanoTime() < end;
          window.pause()) {
        Optional<ProvedLogin> login = step(viewer);
        if (login.isPresent()) {
          save.accept(login.get());
          if (viewer != null) {
            viewer.show(
                "done",
                "Signed in to " + site.name() + ". The session is saved; you can close this page.");
          }
          return;
        }
      }
    } catch (ViewerServer.NoViewer nobody) {
      throw new NeedsHuman(Failure.describe(nobody));
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    throw new NeedsHuman(
        "no session was proved within "
            + LIMIT.toMinutes()
            + " minutes; if you did sign in, run: "
            + site.setCommand("success", "'SELECTOR'"));
  }

  private Optional<ProvedLogin> step(@Nullable ViewerServer viewer) throws InterruptedException {
    try {
      if (viewer != null && !relay(viewer)) {
        return Optional.empty();
      }
      // A proof holds up the picture, so it waits until the person rests and no form is left.
      long now = NANOSECONDS.toMillis(System.nanoTime());
      if (now - Math.max(touchedAt, triedAt) < PROVE_AFTER_MILLIS) {
        return Optional.empty();
      }
      triedAt = now;
      return assistant.help(viewer == null || touchedAt > 0);
    } catch (PlaywrightException pageChanged) {
      return Optional.empty();
    }
  }

  /** Returns whether anyone has looked yet. */
  private boolean relay(ViewerServer viewer) throws InterruptedException {
    Page page = window.page();
    Optional<Origin> origin = Urls.originOf(page.url());
    viewer.show(
        "page",
        new Caption(
            "Sign in to " + site.name(),
            origin.map(Origin::toString).orElse("no web origin"),
            origin.filter(site.origins()::contains).isPresent(),
            true));
    Page wanted = viewer.isWatched() ? page : null;
    if (!Objects.equals(wanted, shown)) {
      recast(wanted, viewer);
    }
    for (Optional<ViewerEvent> event = viewer.input(0);
        event.isPresent();
        event = viewer.input(0)) {
      Optional<Input> input = Input.of(event.get());
      if (cast != null && input.isPresent()) {
        touchedAt = event.get().isHover() ? touchedAt : NANOSECONDS.toMillis(System.nanoTime());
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
            JsonNode frame = Trees.parse(event.toString());
            viewer.show("picture", Records.read(frame, Picture.Frame.class).picture());
            send(
                session,
                "Page.screencastFrameAck",
                Trees.object().set("sessionId", frame.path("sessionId")));
          });
      send(
          session, "Page.startScreencast", Trees.object().put("format", "jpeg").put("quality", 70));
      cast = session;
      shown = page;
    }
  }

  private static void send(CDPSession session, String method, JsonNode params) {
    try {
      session.send(method, JsonParser.parseString(Trees.text(params)).getAsJsonObject());
    } catch (PlaywrightException pageClosed) {
      // The next round casts the page that is left.
    }
  }
}
