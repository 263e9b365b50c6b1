package securebrowser.viewer;

import static com.fasterxml.jackson.annotation.Nulls.AS_EMPTY;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import java.util.Optional;

/**
 * What the person did in the page. Each type fills only its own components; the others are zero or
 * empty. {@link Input#of} turns those of the mouse and the keyboard into commands for the browser.
 *
 * @param id the session to {@code CHOOSE}
 * @param index the {@code TAB} to select
 * @param text what to {@code PASTE}
 */
public record ViewerEvent(
    Type type,
    @JsonSetter(nulls = AS_EMPTY) String id,
    @JsonSetter(nulls = AS_EMPTY) int index,
    @JsonSetter(nulls = AS_EMPTY) int modifiers,
    @JsonSetter(nulls = AS_EMPTY) int x,
    @JsonSetter(nulls = AS_EMPTY) int y,
    @JsonSetter(nulls = AS_EMPTY) int deltaX,
    @JsonSetter(nulls = AS_EMPTY) int deltaY,
    Optional<Integer> button,
    @JsonSetter(nulls = AS_EMPTY) int buttons,
    @JsonSetter(nulls = AS_EMPTY) int clickCount,
    @JsonSetter(nulls = AS_EMPTY) String key,
    @JsonSetter(nulls = AS_EMPTY) String code,
    @JsonSetter(nulls = AS_EMPTY) int keyCode,
    @JsonSetter(nulls = AS_EMPTY) String text) {

  /** The mouse's and the keys' types are spelt as DevTools spells them. */
  public enum Type {
    @JsonProperty("mousePressed")
    MOUSE_PRESSED,
    @JsonProperty("mouseReleased")
    MOUSE_RELEASED,
    @JsonProperty("mouseMoved")
    MOUSE_MOVED,
    @JsonProperty("mouseWheel")
    MOUSE_WHEEL,
    @JsonProperty("keyDown")
    KEY_DOWN,
    @JsonProperty("keyUp")
    KEY_UP,
    @JsonProperty("paste")
    PASTE,
    @JsonProperty("choose")
    CHOOSE,
    @JsonProperty("tab")
    TAB,
    @JsonProperty("take")
    TAKE,
    @JsonProperty("release")
    RELEASE,
    @JsonProperty("end")
    END
  }

  /** Whether the pointer only passes over the page. */
  public boolean isHover() {
    return type == Type.MOUSE_MOVED && buttons == 0;
  }

  /** Only the type: the rest may be a part of a password. */
  @Override
  public String toString() {
    return type.name();
  }
}
