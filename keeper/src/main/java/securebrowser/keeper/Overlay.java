package securebrowser.keeper;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import securebrowser.common.BrowserState;
import securebrowser.common.Records;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.StateItem;
import securebrowser.common.StoredFiles;

/**
 * Values that rotated after sign-in. An agent's browser reports them, so they are kept apart from
 * what the sign-in saved, and count only for its names and until the next sign-in.
 */
final class Overlay {
  private static final int MAX_BYTES = 2 << 20;

  private record Stored(int version, Map<StateItem.Key, Rotated> items) {}

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  @JsonIgnoreProperties("seen_at")
  private record Rotated(String signIn, JsonNode value, Optional<BigDecimal> expires) {}

  private final Path file;
  private final SavedLogins saved;
  private final Map<StateItem.Key, Rotated> entries = new LinkedHashMap<>();

  Overlay(Path file, SavedLogins saved) throws IOException {
    this.file = file;
    this.saved = saved;
    StoredFiles.read(file, Stored.class).ifPresent(stored -> entries.putAll(stored.items()));
    entries
        .entrySet()
        .removeIf(entry -> !ownerId(entry.getKey()).equals(Optional.of(entry.getValue().signIn())));
  }

  SavedLogins applied() {
    List<StateItem> items = saved.state().items().stream().map(this::current).toList();
    return new SavedLogins(BrowserState.of(items), saved.signIns());
  }

  /** Records what a browser that was given the sign-ins with these ids holds. */
  Path update(Set<String> signIns, BrowserState changed) throws IOException {
    int size = Records.bytes(entries).length;
    for (StateItem item : changed.items()) {
      Optional<String> owner = ownerId(item.key()).filter(signIns::contains);
      if (owner.isEmpty()) {
        continue;
      }
      Rotated old = entries.get(item.key());
      Rotated entry = new Rotated(owner.get(), item.value(), item.content().expires());
      int grown =
          size + Records.bytes(entry).length - (old == null ? 0 : Records.bytes(old).length);
      if (grown <= MAX_BYTES) {
        entries.put(item.key(), entry);
        size = grown;
      }
    }
    return write();
  }

  /** Writes the entries that still count, which erases those of ended logins. */
  Path write() throws IOException {
    return StoredFiles.write(file, new Stored(StoredFiles.VERSION, entries));
  }

  private StateItem current(StateItem item) {
    Rotated entry = entries.get(item.key());
    return entry == null ? item : item.with(entry.value(), entry.expires());
  }

  /** The sign-in under which a rotated value counts. */
  private Optional<String> ownerId(StateItem.Key key) {
    return saved.ownerOf(key).map(SignIn::id);
  }
}
