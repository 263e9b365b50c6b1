package securebrowser.gate.keeper;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.Text;

/** The keeper as a session sees it. */
public interface Keeper {
  /** The longest fact in the audit trail. */
  int MAX_TEXT = 300;

  /** The session's number in the audit trail. */
  long session();

  <Q, A> A ask(Request<Q, A> request, Q question);

  default <A> A ask(Request<Messages.None, A> request) {
    return ask(request, Messages.NONE);
  }

  /** Whether a text is the password with which one of the profile's sites last signed in. */
  boolean isPassword(String text);

  default void record(String event) {
    record(event, Map.of());
  }

  default void recordRefusal(Optional<String> tool, String reason) {
    record(
        "refused",
        tool.map(name -> Map.of("tool", name, "reason", reason)).orElse(Map.of("reason", reason)));
  }

  /** The facts have been masked. */
  default void record(String event, Map<String, String> facts) {
    Map<String, String> fitting = new LinkedHashMap<>();
    facts.forEach((key, text) -> fitting.put(key, Text.oneLine(text, MAX_TEXT)));
    ask(Request.RECORD, new Messages.GateEvent(session(), event, fitting));
  }
}
