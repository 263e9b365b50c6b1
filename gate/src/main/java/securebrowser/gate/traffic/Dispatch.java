package securebrowser.gate.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import securebrowser.gate.mask.PageText;

/**
 * Carries out what has been decided for a request, and sees that the log and the agent hear of it.
 */
final class Dispatch {
  private static final int MAX_NOTES = 25;
  private static final int MAX_REMEMBERED = 10_000;
  private static final String NO_ANSWER =
      "was approved by a person, but no answer to it has been seen, so it may not have arrived";

  private final WriteLog log;
  private final List<PageText> notes = new ArrayList<>();
  private final Set<UUID> said = new HashSet<>();
  // Approved requests that no server has answered yet, until the agent has been told that.
  private final Map<String, JudgedRequest> unanswered = new LinkedHashMap<>();

  Dispatch(WriteLog log) {
    this.log = log;
  }

  /** What cannot be recorded is not sent. */
  void send(JudgedRequest judged, PausedRequest paused, RequestOutcome outcome) {
    boolean leaves =
        judged.departure().isPresent()
            && (judged.isACall() || isNew("left for " + judged.request().origin()));
    if (outcome == RequestOutcome.SENT && !judged.verdict().write() && !leaves) {
      paused.release().run();
      return;
    }
    log.sending(
        judged,
        outcome,
        written -> {
          if (written) {
            if (outcome == RequestOutcome.APPROVED) {
              approved(judged);
            }
            // In this order, so that a call which waited for it then finds it on its way.
            paused.release().run();
            judged.cause().ifPresent(action -> action.ended(judged, outcome));
          } else {
            refuse(judged, paused, RequestOutcome.UNRECORDED);
          }
        });
  }

  /** What a page keeps trying by itself is told and logged once, but a person's every answer is. */
  void refuse(JudgedRequest judged, PausedRequest paused, RequestOutcome outcome) {
    if (judged.cause().isPresent()
        || outcome == RequestOutcome.DECLINED
        || isNew(outcome + judged.reason() + judged.key())) {
      // Before the page hears of it, and so before the call can end.
      if (judged.cause().filter(action -> action.ended(judged, outcome)).isEmpty()) {
        note(outcome.of(judged));
      }
      log.notSent(judged, outcome);
    }
    paused.fail().run();
  }

  /** For a request that was let go, with the status of its answer if one came. */
  void ended(String id, Optional<Integer> status) {
    log.ended(id, status);
    takeUnanswered(id)
        .ifPresent(
            judged ->
                note(
                    judged.told(
                        status
                            .map(code -> "was approved by a person and sent, and got " + code)
                            .orElse(NO_ANSWER))));
  }

  /** For one that was let go just as its page gave it up. */
  void abandoned(String id) {
    takeUnanswered(id);
    log.abandoned(id).ifPresent(this::note);
  }

  synchronized boolean isNew(String what) {
    if (said.size() >= MAX_REMEMBERED) {
      said.clear();
    }
    return said.add(UUID.nameUUIDFromBytes(what.getBytes(UTF_8))); // A path can be long.
  }

  /** A reply shows equal notes once, so a repeat is numbered. */
  synchronized void note(PageText note) {
    long before = notes.stream().filter(other -> other.contains(note)).count();
    if (notes.size() < MAX_NOTES) {
      notes.add(before == 0 ? note : PageText.format("Again (%d): %s", before + 1, note));
    }
  }

  synchronized List<PageText> takeNotes() {
    unanswered.values().forEach(judged -> note(judged.told(NO_ANSWER)));
    unanswered.clear();
    List<PageText> taken = new ArrayList<>(notes);
    notes.clear();
    long missed = log.takeMissed();
    if (missed > 0) {
      taken.add(
          PageText.of(missed + " entries about requests could not be written to the audit trail."));
    }
    return taken;
  }

  private synchronized void approved(JudgedRequest judged) {
    if (!judged.getsAStatus()) {
      note(RequestOutcome.APPROVED.of(judged));
    } else if (unanswered.size() < MAX_NOTES) {
      unanswered.put(judged.id(), judged);
    }
  }

  private synchronized Optional<JudgedRequest> takeUnanswered(String id) {
    return Optional.ofNullable(unanswered.remove(id));
  }
}
