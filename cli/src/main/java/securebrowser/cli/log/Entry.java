package securebrowser.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.trees.Trees;

/** One line of the audit trail, of any version. */
record Entry(JsonNode json) {
  static Entry parse(String line) {
    try {
      JsonNode json = Trees.parse(line);
      if (json.has("event")) {
        return new Entry(json);
      }
    } catch (Failure cutShort) {
      // It is shown as what it is.
    }
    return new Entry(Trees.object().put("time", "").put("event", "damaged line"));
  }

  String event() {
    return text("event");
  }

  /** Fit for a terminal, and empty if absent. */
  String text(String key) {
    return Text.oneLine(json.path(key).asText(""), 400);
  }

  Optional<String> fact(String key) {
    return Optional.of(text(key)).filter(text -> !text.isEmpty());
  }

  Optional<Instant> time() {
    return instant("time");
  }

  /** When a call began, so that it reads before the writes that it caused. */
  Optional<Instant> start() {
    return instant("began").or(this::time);
  }

  boolean isWrite() {
    return event().equals("write") || event().equals("sending");
  }

  /** Whether it says that something has begun, of which a later entry should give the end. */
  boolean opens() {
    return event().equals("call") || event().equals("sending");
  }

  /** The same for the entry that opens something and the one that ends it. */
  String subject() {
    return text("session") + (isWrite() ? " write " + text("id") : " call " + text("tool"));
  }

  /** A gate's other events, such as a refused connection, have a reason or no tool. */
  boolean closes() {
    return isWrite()
        ? !opens()
        : !opens() && !event().equals("read") && json.has("tool") && !json.has("reason");
  }

  private Optional<Instant> instant(String key) {
    try {
      return fact(key).map(Instant::parse);
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
