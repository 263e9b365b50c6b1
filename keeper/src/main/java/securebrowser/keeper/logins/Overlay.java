package securebrowser.keeper.logins;

import securebrowser.common.json.StoredFiles;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.StateItem;
import securebrowser.common.state.SignIn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/**
 * Values that rotated after sign-in. An agent's browser reports them, so they are kept apart from
 * what the helper saved, and count only for its names and until the next sign-in.
 */
final class Overlay {
  private static final int MAX_CHARS = 2 << 20;

  private final Path file;
  private final SavedLogins saved;
  private final Json entries = Json.object();

  Overlay(Path file, SavedLogins saved) throws IOException {
    this.file = file;
    this.saved = saved;
    StoredFiles.read(file)
        .get("items")
        .members()
        .forEach(
            (key, entry) -> {
              if (ownerId(saved, key).equals(Optional.of(entry.get("sign_in").asString("")))) {
                entries.put(key, entry);
              }
            });
  }

  SavedLogins applied() {
    return new SavedLogins(
        BrowserState.of(saved.state().items().stream().map(this::current).toList()),
        saved.signIns());
  }

  /** Records what a browser that was seeded with {@code seed} held at {@code seenAt}. */
  void update(SavedLogins seed, BrowserState changed, Instant seenAt) throws IOException {
    int size = entries.toString().length();
    for (StateItem item : changed.items()) {
      Optional<String> owner = ownerId(saved, item.key());
      Json old = entries.get(item.key());
      if (owner.isEmpty()
          || !owner.equals(ownerId(seed, item.key()))
          || old.get("seen_at").asLong(0) > seenAt.toEpochMilli()) {
        continue;
      }
      Json entry =
          Json.object()
              .put("sign_in", owner.get())
              .put("seen_at", seenAt.toEpochMilli())
              .put("value", item.value())
              .put("expires", item.json().get("expires"));
      int grown = size + entry.toString().length() - old.toString().length();
      if (grown <= MAX_CHARS) {
        entries.put(item.key(), entry);
        size = grown;
      }
    }
    write();
  }

  /** Writes the entries that still count, which erases those of ended sessions. */
  void write() throws IOException {
    StoredFiles.write(file, StoredFiles.versioned().put("items", entries));
  }

  // Only the value and its lifetime change: HttpOnly and the like stay as the helper saved them.
  private StateItem current(StateItem item) {
    Json entry = entries.get(item.key());
    return entry.isPresent()
        ? new StateItem(
            item.kind(),
            item.scope(),
            item.json()
                .copy()
                .put(
                    item.kind() == StateItem.Kind.DATABASE ? "stores" : "value", entry.get("value"))
                .put("expires", entry.get("expires")))
        : item;
  }

  private static Optional<String> ownerId(SavedLogins saved, String key) {
    return saved.ownerOf(key).map(SignIn::id);
  }
}
