package securebrowser.keeper.logins;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.config.Site;
import securebrowser.common.json.Records;
import securebrowser.common.json.StoredFiles;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.request.Messages;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.SignIn;
import securebrowser.common.state.StateItem;

/**
 * One profile's saved logins. Every access holds the profile's lock.
 *
 * <p>A save replaces two files, the notes first and Playwright's state last. The notes keep their
 * previous edition with a fingerprint of its state, so a save that dies in between reads as the old
 * logins.
 */
public final class LoginFiles {
  private record Notes(int version, Edition current, Optional<Edition> previous) {}

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  private record Edition(String state, Map<SiteName, SignIn> sites, BrowserState sessionStorage) {}

  private final Path directory;
  private final Path stateFile;
  private final Path notesFile;
  private final Path overlayFile;

  public LoginFiles(Path directory) {
    this.directory = directory;
    this.stateFile = directory.resolve("storage-state.json");
    this.notesFile = directory.resolve("sessions.json");
    this.overlayFile = directory.resolve("overlay.json");
  }

  /** The logins, with rotated values in place. */
  public SavedLogins load() {
    return locked("read", () -> new Overlay(overlayFile, read()).applied());
  }

  /**
   * Saves a fresh sign-in in place of the site's last one. It cannot replace what one of the
   * profile's {@code sites} saved for its own origin, unless that is an origin of this site too.
   */
  public void save(Site site, List<Site> sites, Messages.ProvedLogin login, Instant now) {
    change(
        saved -> {
          SavedLogins others = saved.without(site.name());
          Set<StateItem.Key> taken = new HashSet<>();
          sites.forEach(
              other ->
                  taken.addAll(
                      others
                          .stateOf(other.name())
                          .filter(item -> item.belongsTo(other.origin()))
                          .keys()));
          BrowserState state =
              login
                  .state()
                  .filter(item -> item.belongsToAny(site.origins()) || !taken.contains(item.key()));
          return others.with(
              site.name(),
              new SignIn(
                  Text.randomHex(8),
                  now,
                  now,
                  login.scriptReadable(),
                  state.keys(),
                  login.helperState()),
              state);
        });
  }

  /** Changes the notes on a site's login, which makes running gates compare theirs with it. */
  public void edit(SiteName site, UnaryOperator<SignIn> edit) {
    change(
        saved ->
            saved
                .signIn(site)
                .map(old -> saved.with(site, edit.apply(old), BrowserState.EMPTY))
                .orElse(saved));
  }

  /** Returns whether there was a login to forget. */
  public boolean forget(SiteName site) {
    return change(saved -> saved.without(site)).signIn(site).isPresent();
  }

  /** Keeps values that changed in a browser which was given the sign-ins with these ids. */
  public void rotate(Set<String> signIns, BrowserState changed, Instant seenAt) {
    if (!changed.isEmpty()) {
      locked(
          "update",
          () -> {
            new Overlay(overlayFile, read()).update(signIns, changed, seenAt).write();
            return true;
          });
    }
  }

  /** Changes with everything but a rotation, and is much cheaper than {@link #load}. */
  public String stamp() {
    return stampOf(stateFile) + stampOf(notesFile);
  }

  /** Returns the logins as they were before. */
  private SavedLogins change(UnaryOperator<SavedLogins> edit) {
    return locked(
        "save",
        () -> {
          SavedLogins before = read();
          SavedLogins after = edit.apply(before);
          BrowserState state = after.state().forPlaywright();
          Edition current = editionOf(after, fingerprint(Records.bytes(state)));
          StoredFiles.write(
              notesFile,
              new Notes(
                  StoredFiles.VERSION,
                  current,
                  Optional.of(editionOf(before, fingerprintOnDisk()))));
          StoredFiles.write(stateFile, state);
          StoredFiles.write(notesFile, new Notes(StoredFiles.VERSION, current, Optional.empty()));
          new Overlay(overlayFile, after).write();
          return before;
        });
  }

  private SavedLogins read() throws IOException {
    BrowserState state = StoredFiles.read(stateFile, BrowserState.class).orElse(BrowserState.EMPTY);
    Optional<Notes> notes = StoredFiles.read(notesFile, Notes.class);
    if (notes.isEmpty()) {
      return new SavedLogins(state, Map.of());
    }
    Optional<Edition> previous = notes.get().previous();
    boolean interrupted =
        previous.isPresent() && previous.get().state().equals(fingerprintOnDisk());
    Edition edition = interrupted ? previous.get() : notes.get().current();
    return new SavedLogins(state.with(edition.sessionStorage()), edition.sites());
  }

  private static Edition editionOf(SavedLogins saved, String fingerprint) {
    return new Edition(
        fingerprint,
        saved.signIns(),
        saved.state().filter(item -> item.kind() == StateItem.Kind.SESSION));
  }

  private String fingerprintOnDisk() throws IOException {
    return fingerprint(
        Files.exists(stateFile)
            ? Files.readAllBytes(stateFile)
            : Records.bytes(BrowserState.EMPTY));
  }

  private static String fingerprint(byte[] state) {
    return UUID.nameUUIDFromBytes(state).toString();
  }

  private <T> T locked(String verb, SafeFiles.Work<T> work) {
    return SafeFiles.orFail(
        verb + " the sessions in " + directory,
        () -> SafeFiles.locked(SafeFiles.privateDirectory(directory).resolve("lock"), work));
  }

  private static String stampOf(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.fileKey() + "@" + attributes.lastModifiedTime();
    } catch (IOException absent) {
      return "none";
    }
  }
}
