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
  void send(JudgedRequest passage, PausedRequest door, RequestOutcome fate) {
    boolean leaves =
        passage.departure().isPresent()
            && (passage.isACall() || isNew("left for " + passage.request().origin()));
    if (fate == RequestOutcome.SENT && !passage.verdict().write() && !leaves) {
      door.open().run();
      return;
    }
    log.sending(
        passage,
        fate,
        written -> {
          if (written) {
            if (fate == RequestOutcome.APPROVED) {
              approved(passage);
            }
            // In this order, so that a call which waited for it then finds it on its way.
            door.open().run();
            passage.cause().ifPresent(action -> action.ended(passage, fate));
          } else {
            refuse(passage, door, RequestOutcome.UNRECORDED);
          }
        });
  }

  /** What a page keeps trying by itself is told and logged once, but a person's every answer is. */
  void refuse(JudgedRequest passage, PausedRequest door, RequestOutcome fate) {
    if (passage.cause().isPresent()
        || fate == RequestOutcome.DECLINED
        || isNew(fate + passage.reason() + passage.key())) {
      // Before the page hears of it, and so before the call can end.
      if (passage.cause().filter(action -> action.ended(passage, fate)).isEmpty()) {
        note(fate.of(passage));
      }
      log.notSent(passage, fate);
    }
    door.shut().run();
  }

  /** For a request that was let go, with the status of its answer if one came. */
  void ended(String id, Optional<Integer> status) {
    log.ended(id, status);
    takeUnanswered(id)
        .ifPresent(
            passage ->
                note(
                    passage.told(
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
    unanswered.values().forEach(passage -> note(passage.told(NO_ANSWER)));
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

  private synchronized void approved(JudgedRequest passage) {
    if (!passage.getsAStatus()) {
      note(RequestOutcome.APPROVED.of(passage));
    } else if (unanswered.size() < MAX_NOTES) {
      unanswered.put(passage.id(), passage);
    }
  }

  private synchronized Optional<JudgedRequest> takeUnanswered(String id) {
    return Optional.ofNullable(unanswered.remove(id));
  }
}
