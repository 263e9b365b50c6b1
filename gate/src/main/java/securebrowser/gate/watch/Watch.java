package securebrowser.gate.watch;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.Request;
import securebrowser.common.Threads;
import securebrowser.line.KeeperLine;
import securebrowser.settings.Layout;
import securebrowser.viewer.Caption;
import securebrowser.viewer.Input;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerServer;

/** Shows a person the running sessions, and lets that person take one over or end it. */
public final class Watch {
  private static final int AUDIT_LINES = 8;

  /** A session as the viewer lists it. */
  private record Row(
      String id,
      ProfileName profile,
      String caller,
      List<WatchRequest.Tab> tabs,
      List<JsonNode> audit) {}

  private final Layout layout;
  private final KeeperLine keeper;
  private volatile String chosen = "";
  private @Nullable GateLine line;
  private boolean control;

  public Watch(Layout layout, KeeperLine keeper) {
    this.layout = layout;
    this.keeper = keeper;
  }

  /**
   * Runs until the command is stopped. Pictures have a thread of their own, so that input never
   * waits.
   */
  public void run() throws IOException, InterruptedException {
    try (ViewerServer viewer = new ViewerServer(() -> keeper.ask(Request.WATCH_LINE))) {
      Threads.start("pictures", () -> relayPictures(viewer));
      for (long listedAt = 0; ; ) {
        Optional<ViewerEvent> event = viewer.input(200);
        try {
          if (event.isPresent()) {
            obey(event.get());
          }
        } catch (IOException sessionGone) {
          release();
        }
        viewer.show("taken", control);
        viewer.show("chosen", chosen);
        boolean watched = viewer.isWatched();
        if (NANOSECONDS.toMillis(System.nanoTime()) - listedAt > 1000) {
          // Asked even while nobody looks, since that is how the keeper's end is noticed.
          JsonNode trail = keeper.ask(Request.TRAIL);
          if (watched) {
            viewer.show(
                "sessions",
                RunningGate.list(layout).stream().map(gate -> rowOf(gate, trail)).toList());
          }
          listedAt = NANOSECONDS.toMillis(System.nanoTime());
        }
      }
    }
  }

  private void obey(ViewerEvent event) throws IOException {
    switch (event.type()) {
      case CHOOSE -> {
        release();
        chosen = event.id();
      }
      case TAKE -> {
        release();
        line = connect();
        control = line.ask(WatchRequest.of(WatchRequest.Ask.TAKE), Boolean.class);
      }
      case RELEASE -> release();
      case END -> chosenGate().ifPresent(this::end);
      case TAB -> tell(new WatchRequest(WatchRequest.Ask.SELECT, Optional.empty(), event.index()));
      default -> tell(new WatchRequest(WatchRequest.Ask.INPUT, Input.of(event), 0));
    }
  }

  private void end(RunningGate gate) {
    keeper.ask(Request.ENDED, Long.parseLong(gate.session()));
    ProcessHandle.of(gate.pid()).ifPresent(ProcessHandle::destroy);
    control = false;
  }

  private void tell(WatchRequest request) throws IOException {
    if (line != null && control) {
      control = line.ask(request, Boolean.class);
    }
  }

  private void release() throws IOException {
    control = false;
    if (line != null) {
      line.close();
      line = null;
    }
  }

  private void relayPictures(ViewerServer viewer) {
    while (true) {
      String id = chosen;
      if (!id.isEmpty() && viewer.isWatched()) {
        try (GateLine pictures = connect()) {
          while (viewer.isWatched() && chosen.equals(id)) {
            WatchRequest.View view =
                pictures.ask(WatchRequest.of(WatchRequest.Ask.FRAME), WatchRequest.View.class);
            viewer.show(
                "page", new Caption("Session " + id, view.origin(), view.registered(), false));
            view.picture().ifPresent(picture -> viewer.show("picture", picture));
          }
        } catch (IOException | Failure noBrowser) {
          // Shown below as no picture.
        }
      }
      viewer.show("picture", null);
      viewer.show("page", new Caption("Live sessions", "", false, false));
      LockSupport.parkNanos(200_000_000);
    }
  }

  private Row rowOf(RunningGate gate, JsonNode trail) {
    List<JsonNode> lines =
        trail
            .valueStream()
            .filter(entry -> gate.session().equals(entry.path("session").asText()))
            .filter(entry -> !entry.path("event").asText().equals("call"))
            .toList();
    return new Row(
        gate.session(),
        gate.profile(),
        gate.caller(),
        tabsOf(gate),
        lines.subList(Math.max(0, lines.size() - AUDIT_LINES), lines.size()));
  }

  private List<WatchRequest.Tab> tabsOf(RunningGate gate) {
    try (GateLine asked = GateLine.to(gate.socket(layout))) {
      return asked.ask(WatchRequest.of(WatchRequest.Ask.TABS), WatchRequest.Tabs.class).tabs();
    } catch (IOException | Failure noBrowser) {
      return List.of();
    }
  }

  private GateLine connect() throws IOException {
    return GateLine.to(chosenGate().orElseThrow(EOFException::new).socket(layout));
  }

  private Optional<RunningGate> chosenGate() {
    return RunningGate.list(layout).stream()
        .filter(gate -> gate.session().equals(chosen))
        .findFirst();
  }
}
