package securebrowser.viewer;

import java.util.List;
import java.util.Optional;
import securebrowser.common.json.Json;

/** A viewer's mouse, wheel, key or paste event, rebuilt as one of three DevTools input commands. */
record Input(String method, Json params) {
  private static final List<String> BUTTONS = List.of("left", "middle", "right");

  static Optional<Input> of(Json event) {
    String type = event.get("type").asString("");
    Json params =
        Json.object().put("type", type).put("modifiers", event.get("modifiers").asLong(0));
    return switch (type) {
      case "mousePressed", "mouseReleased", "mouseMoved", "mouseWheel" ->
          Optional.of(mouse(event, params));
      case "keyDown", "keyUp" -> Optional.of(key(event, params));
      case "paste" ->
          Optional.of(
              new Input(
                  "Input.insertText", Json.object().put("text", event.get("text").asString(""))));
      default -> Optional.empty();
    };
  }

  /** What the viewer shows of a screencast frame. */
  static Json picture(Json frame) {
    return Json.object()
        .put("data", frame.get("data"))
        .put("width", frame.get("metadata").get("deviceWidth"))
        .put("height", frame.get("metadata").get("deviceHeight"));
  }

  private static Input mouse(Json event, Json params) {
    for (String key : List.of("x", "y", "deltaX", "deltaY", "buttons", "clickCount")) {
      params.put(key, event.get(key).asLong(0));
    }
    int button = (int) event.get("button").asLong(-1);
    return new Input(
        "Input.dispatchMouseEvent",
        params.put(
            "button", button >= 0 && button < BUTTONS.size() ? BUTTONS.get(button) : "none"));
  }

  private static Input key(Json event, Json params) {
    String key = event.get("key").asString("");
    boolean shortcut = (event.get("modifiers").asLong(0) & 6) != 0;
    if (event.get("type").asString().equals("keyDown")
        && !shortcut
        && (key.codePoints().count() == 1 || key.equals("Enter"))) {
      params.put("text", key.equals("Enter") ? "\r" : key);
    }
    return new Input(
        "Input.dispatchKeyEvent",
        params
            .put("key", key)
            .put("code", event.get("code").asString(""))
            .put("windowsVirtualKeyCode", event.get("keyCode").asLong(0)));
  }
}
