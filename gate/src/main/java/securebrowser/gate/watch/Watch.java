package securebrowser.gate.watch;

import securebrowser.viewer.Input;
import securebrowser.viewer.ViewerServer;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;
import securebrowser.common.os.Threads;
import securebrowser.keeper.Audit;

/** Shows a person the running sessions, and lets that person take one over or end it. */
public final class Watch {
  private static final int AUDIT_LINES = 8;

  private final Layout layout;
  private final Audit audit;
  private volatile String chosen = "";
  private @Nullable GateLine line;
  private boolean control;

  public Watch(Layout layout, Audit audit) {
    this.layout = layout;
    this.audit = audit;
  }

  /**
   * Runs until the command is stopped. Pictures have a thread of their own, so that input never
   * waits.
   */
  public void run() throws IOException, InterruptedException {
    try (ViewerServer viewer = new ViewerServer()) {
      Threads.start("pictures", () -> relayPictures(viewer));
      for (long listedAt = 0; ; ) {
        Optional<Json> event = viewer.input(200);
        try {
          if (event.isPresent()) {
            obey(event.get());
          }
        } catch (IOException sessionGone) {
          release();
        }
        viewer.show("taken", Json.of(control));
        viewer.show("chosen", Json.of(chosen));
        if (viewer.isWatched() && System.currentTimeMillis() - listedAt > 1000) {
          viewer.show("sessions", sessions());
          listedAt = System.currentTimeMillis();
        }
      }
    }
  }

  private void obey(Json event) throws IOException {
    Optional<Input> input = Input.of(event);
    switch (event.get("type").asString("")) {
      case "choose" -> {
        release();
        chosen = event.get("id").asString("");
      }
      case "take" -> {
        release();
        line = connect();
        control = line.ask("take", Json.object()).isTrue();
      }
      case "release" -> release();
      case "end" ->
          session()
              .ifPresent(
                  session -> {
                    audit.record("ended by a person", Json.object().put("session", session.id()));
                    ProcessHandle.of(Long.parseLong(session.id()))
                        .ifPresent(ProcessHandle::destroy);
                    control = false;
                  });
      case "tab" -> tell("select", Json.object().put("index", event.get("index").asLong(0)));
      default -> {
        if (input.isPresent()) {
          tell(
              "input",
              Json.object()
                  .put("method", input.get().method())
                  .put("params", input.get().params()));
        }
      }
    }
  }

  private void tell(String what, Json params) throws IOException {
    if (line != null && control) {
      line.ask(what, params);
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
      if (viewer.isWatched() && !id.isEmpty()) {
        try (GateLine pictures = connect()) {
          while (viewer.isWatched() && chosen.equals(id)) {
            Json reply = pictures.ask("frame", Json.object());
            viewer.show(
                "page",
                Json.object()
                    .put("heading", "Session " + id)
                    .put("registered", reply.get("registered"))
                    .put("origin", reply.get("origin")));
            if (reply.has("frame")) {
              viewer.show("picture", Input.picture(reply.get("frame")));
            }
          }
        } catch (IOException | Failure noBrowser) {
          // Shown below as no picture.
        }
      }
      viewer.show("picture", Json.NULL);
      viewer.show("page", Json.object().put("heading", "Live sessions"));
      LockSupport.parkNanos(200_000_000);
    }
  }

  private Json sessions() {
    List<Json> trail =
        audit.tail(500).stream()
            .filter(entry -> !entry.get("event").asString("").equals("call"))
            .toList();
    Json list = Json.array();
    for (RunningGate session : RunningGate.list(layout)) {
      List<Json> lines =
          trail.stream()
              .filter(entry -> entry.get("session").asString("").equals(session.id()))
              .toList();
      list.add(
          Json.object()
              .put("id", session.id())
              .put("profile", session.profile().value())
              .put("caller", session.caller())
              .put("tabs", tabsOf(session))
              .put(
                  "audit",
                  Json.array(
                      lines.subList(Math.max(0, lines.size() - AUDIT_LINES), lines.size()))));
    }
    return list;
  }

  private Json tabsOf(RunningGate session) {
    try (GateLine asked = new GateLine(session.socket(layout))) {
      return asked.ask("tabs", Json.object());
    } catch (IOException | Failure noBrowser) {
      return Json.array();
    }
  }

  private GateLine connect() throws IOException {
    return new GateLine(session().orElseThrow(EOFException::new).socket(layout));
  }

  private Optional<RunningGate> session() {
    return RunningGate.list(layout).stream()
        .filter(session -> session.id().equals(chosen))
        .findFirst();
  }
}
