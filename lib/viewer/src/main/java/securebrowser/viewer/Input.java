package securebrowser.viewer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Messages;
import securebrowser.common.Records;

/**
 * A viewer's event for the remote page, rebuilt as one of a few DevTools commands. A paste is the
 * exception: DevTools can paste only from Chromium's clipboard, so the receiver does it by script.
 *
 * @param params in the shape that the method takes
 */
public record Input(String method, JsonNode params) {
  public static final Input ESCAPE =
      new Input(
          "Input.dispatchKeyEvent",
          Records.tree(
              new Key(ViewerEvent.Type.KEY_DOWN, 0, "Escape", "Escape", 27, Optional.empty())));
  private static final List<String> BUTTONS = List.of("left", "middle", "right");
  private static final int CONTROL_OR_META = 2 | 4;
  private static final int SHIFT = 8;
  private static final int KEY_INSERT = 45;
  private static final int KEY_V = 86;

  private record Mouse(
      ViewerEvent.Type type,
      int modifiers,
      int x,
      int y,
      int deltaX,
      int deltaY,
      String button,
      int buttons,
      int clickCount) {}

  private record Key(
      ViewerEvent.Type type,
      int modifiers,
      String key,
      String code,
      int windowsVirtualKeyCode,
      Optional<String> text) {}

  private record Text(String text) {}

  private record Composition(String text, int selectionStart, int selectionEnd) {}

  private record HistoryEntry(int entryId) {}

  /** Empty for an event that is meant for us, not for the page. */
  public static Optional<Input> of(ViewerEvent event) {
    return switch (event.type()) {
      case MOUSE_PRESSED, MOUSE_RELEASED, MOUSE_MOVED, MOUSE_WHEEL ->
          command("Input.dispatchMouseEvent", mouse(event));
      case KEY_DOWN, KEY_UP ->
          pastes(event) ? Optional.empty() : command("Input.dispatchKeyEvent", key(event));
      case PASTE -> command("paste", new Text(event.text()));
      case INSERT -> Optional.of(insert(event.text()));
      case COMPOSE ->
          command(
              "Input.imeSetComposition",
              new Composition(event.text(), event.text().length(), event.text().length()));
      case BACK, FORWARD -> command("Page.navigateToHistoryEntry", new HistoryEntry(event.index()));
      case RELOAD -> command("Page.reload", Messages.NONE);
      default -> Optional.empty();
    };
  }

  /** Text that arrives with no key and no paste, as from an input method. */
  public static Input insert(String text) {
    return new Input("Input.insertText", Records.tree(new Text(text)));
  }

  /** Only the method: the rest may be a part of a password. */
  @Override
  public String toString() {
    return method;
  }

  private static Optional<Input> command(String method, Record params) {
    return Optional.of(new Input(method, Records.tree(params)));
  }

  private static Mouse mouse(ViewerEvent event) {
    return new Mouse(
        event.type(),
        event.modifiers(),
        event.x(),
        event.y(),
        event.deltaX(),
        event.deltaY(),
        event.button().filter(i -> i >= 0 && i < BUTTONS.size()).map(BUTTONS::get).orElse("none"),
        event.buttons(),
        event.clickCount());
  }

  /**
   * Such a key would paste Chromium's clipboard, which all sessions share, and not the person's.
   */
  private static boolean pastes(ViewerEvent event) {
    return (event.keyCode() == KEY_V && (event.modifiers() & CONTROL_OR_META) != 0)
        || (event.keyCode() == KEY_INSERT && (event.modifiers() & SHIFT) != 0);
  }

  private static Key key(ViewerEvent event) {
    String text = event.key().equals("Enter") ? "\r" : event.key();
    boolean writes =
        event.type() == ViewerEvent.Type.KEY_DOWN
            && (event.modifiers() & CONTROL_OR_META) == 0
            && text.codePoints().count() == 1;
    return new Key(
        event.type(),
        event.modifiers(),
        event.key(),
        event.code(),
        event.keyCode(),
        writes ? Optional.of(text) : Optional.empty());
  }
}
