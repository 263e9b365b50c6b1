package securebrowser.signin.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.Optional;
import java.util.function.Consumer;
import securebrowser.common.Records;
import securebrowser.config.json.Trees;
import securebrowser.viewer.Caption;
import securebrowser.viewer.Input;
import securebrowser.viewer.Picture;
import securebrowser.viewer.ViewerState;

/** One tab's DevTools session, which brings its pictures and takes a person's input. */
final class Screencast {
  final Page page;
  private final CDPSession session;
  private Optional<String> dialogUrl = Optional.empty();
  private boolean stopped;

  Screencast(Page page) {
    this.page = page;
    session = page.context().newCDPSession(page);
  }

  /** {@code moved} hears each new address ahead of its pictures, whatever call is under way. */
  void start(ViewerState viewerState, Consumer<String> moved) {
    session.on(
        "Page.frameNavigated",
        event -> {
          JsonObject frame = event.getAsJsonObject("frame");
          if (!stopped && !frame.has("parentId")) {
            moved.accept(frame.get("url").getAsString());
          }
        });
    session.on(
        "Page.screencastFrame",
        event -> {
          JsonNode frame = Trees.parse(event.toString());
          if (!stopped) {
            viewerState.show("picture", Records.read(frame, Picture.Frame.class).picture());
            send(
                "Page.screencastFrameAck",
                Trees.object().set("sessionId", frame.path("sessionId")));
          }
        });
    session.on(
        "Page.javascriptDialogOpening",
        event -> dialogUrl = Optional.of(event.get("url").getAsString()));
    session.on("Page.javascriptDialogClosed", event -> dialogUrl = Optional.empty());
    send("Page.startScreencast", Trees.object().put("format", "jpeg").put("quality", 70));
    send("Page.enable", Trees.object());
  }

  /** The address of the frame whose dialog is open, which Playwright does not tell. */
  Optional<String> dialogUrl() {
    return dialogUrl;
  }

  Caption.History history() {
    return send("Page.getNavigationHistory", Trees.object())
        .map(answer -> Records.read(answer, Caption.History.class))
        .orElse(Caption.History.NONE);
  }

  void send(Input input) {
    send(input.method(), input.params());
  }

  void stop() {
    stopped = true;
    try {
      session.detach();
    } catch (PlaywrightException pageClosed) {
      // It has stopped by itself.
    }
  }

  private Optional<JsonNode> send(String method, JsonNode params) {
    return send(session, method, params);
  }

  /** Empty if the page has closed. */
  static Optional<JsonNode> send(CDPSession session, String method, JsonNode params) {
    try {
      return Optional.ofNullable(
              session.send(method, JsonParser.parseString(Trees.text(params)).getAsJsonObject()))
          .map(answer -> Trees.parse(answer.toString()));
    } catch (PlaywrightException pageClosed) {
      return Optional.empty();
    }
  }
}
