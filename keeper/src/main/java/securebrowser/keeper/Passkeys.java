package securebrowser.keeper;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.Messages.Passkey;
import securebrowser.common.SiteName;
import securebrowser.common.StoredFiles;

/** The passkeys that a person enrolled for one site. The keeper does not use them itself. */
record Passkeys(Path file) {
  private static final int MAX_KEPT = 10;
  // A site refuses a counter that has not grown. Each sign-in gets a range of its own beforehand,
  // so one that is killed leaves no stale counter.
  private static final int RANGE = 100;

  private record Stored(int version, List<Passkey> passkeys) {}

  static Passkeys of(Install install, SiteName site) throws IOException {
    return new Passkeys(install.stored("passkeys", site));
  }

  /** The newest first, and none that was enrolled for another account. */
  List<Passkey> lend(Optional<String> account) throws IOException {
    List<Passkey> all = read();
    write(all.stream().map(key -> new Passkey(key.account(), key.count() + RANGE, key.key())));
    Predicate<String> other = its -> !account.orElse(its).equalsIgnoreCase(its);
    return all.stream().filter(key -> key.account().filter(other).isEmpty()).toList();
  }

  void add(Optional<String> account, JsonNode key) throws IOException {
    write(Stream.concat(Stream.of(new Passkey(account, RANGE, key)), read().stream()));
  }

  private List<Passkey> read() throws IOException {
    return StoredFiles.read(file, Stored.class).map(Stored::passkeys).orElse(List.of());
  }

  private void write(Stream<Passkey> keys) throws IOException {
    StoredFiles.write(file, new Stored(StoredFiles.VERSION, keys.limit(MAX_KEPT).toList()));
  }
}
