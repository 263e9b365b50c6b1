package securebrowser.gate.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import securebrowser.gate.mask.PageText;

/**
 * Carries out what has been decided for a request, and sees that the log and the agent hear of it.
 */
final class Dispatch {
  private static final int MAX_NOTES = 25;
  private static final int MAX_REMEMBERED = 10_000;

  private final WriteLog log;
  private final List<PageText> notes = new ArrayList<>();
  private final Set<UUID> said = new HashSet<>();

  Dispatch(WriteLog log) {
    this.log = log;
  }

  /** What cannot be recorded is not sent. */
  void send(Passage passage, Door door, Fate fate) {
    if (fate == Fate.SENT && !passage.verdict().write()) {
      door.open().run();
      return;
    }
    log.sending(
        passage,
        fate,
        written -> {
          if (written) {
            // In this order, so that a call which waited for it then finds it on its way.
            door.open().run();
            if (fate == Fate.APPROVED) {
              note(fate.of(passage));
            }
            passage.cause().ifPresent(action -> action.ended(passage, fate));
          } else {
            refuse(passage, door, Fate.UNRECORDED);
          }
        });
  }

  /** What a page keeps trying by itself is told and logged once. */
  void refuse(Passage passage, Door door, Fate fate) {
    if (passage.cause().isPresent() || isNew(fate + passage.ground() + passage.key())) {
      // Before the page hears of it, and so before the call can end.
      if (passage.cause().filter(action -> action.ended(passage, fate)).isEmpty()) {
        note(fate.of(passage));
      }
      log.notSent(passage, fate);
    }
    door.shut().run();
  }

  synchronized boolean isNew(String what) {
    if (said.size() >= MAX_REMEMBERED) {
      said.clear();
    }
    return said.add(UUID.nameUUIDFromBytes(what.getBytes(UTF_8))); // A path can be long.
  }

  synchronized void note(PageText note) {
    if (notes.size() < MAX_NOTES) {
      notes.add(note);
    }
  }

  synchronized List<PageText> takeNotes() {
    List<PageText> taken = new ArrayList<>(notes);
    notes.clear();
    long missed = log.takeMissed();
    if (missed > 0) {
      taken.add(
          PageText.of(missed + " entries about requests could not be written to the audit trail."));
    }
    return taken;
  }
}
