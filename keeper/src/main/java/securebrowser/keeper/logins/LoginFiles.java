package securebrowser.keeper.logins;

import securebrowser.common.json.StoredFiles;
import securebrowser.common.state.BrowserState;
import securebrowser.common.state.SavedLogins;
import securebrowser.common.state.StateItem;
import securebrowser.common.state.SignIn;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import securebrowser.common.ProfileName;
import securebrowser.common.SiteName;
import securebrowser.common.Text;
import securebrowser.common.config.Layout;
import securebrowser.common.os.SafeFiles;

/**
 * One profile's saved sessions. Every access holds the profile's lock.
 *
 * <p>A save replaces two files, the notes first and Playwright's state last. The notes keep their
 * previous edition with a fingerprint of its state, so a save that dies in between reads as the old
 * sessions.
 */
public final class LoginFiles {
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

  public static LoginFiles of(Layout layout, ProfileName profile) {
    return new LoginFiles(directoryOf(layout, profile));
  }

  public static Path directoryOf(Layout layout, ProfileName profile) {
    return layout
        .agentHome()
        .resolve(profile.isDefault() ? ".browser-profile" : ".browser-profiles/" + profile);
  }

  /** The sessions, with rotated values in place. */
  public SavedLogins load() {
    return locked("read", () -> new Overlay(overlayFile, read()).applied());
  }

  /** Saves a fresh sign-in in place of the site's last one, and keeps the other sites'. */
  public void save(
      SiteName site,
      BrowserState state,
      BrowserState helperState,
      boolean scriptReadable,
      Instant now) {
    SignIn signIn =
        new SignIn(Text.randomHex(8), now, now, scriptReadable, state.keys(), helperState);
    change(saved -> saved.without(site).with(site, signIn, state));
  }

  /** Notes that the helper proved the session, which makes running gates compare theirs with it. */
  public void confirm(SiteName site, Instant now) {
    change(
        saved ->
            saved
                .signIn(site)
                .map(old -> saved.with(site, old.checked(now), BrowserState.EMPTY))
                .orElse(saved));
  }

  /** Returns whether there was a session to forget. */
  public boolean forget(SiteName site) {
    return change(saved -> saved.without(site)).signIn(site).isPresent();
  }

  /** Keeps values that changed in a browser which was seeded with {@code seed}. */
  public void rotate(SavedLogins seed, BrowserState changed, Instant seenAt) {
    if (changed.keys().stream().anyMatch(key -> seed.ownerOf(key).isPresent())) {
      locked(
          "update",
          () -> {
            new Overlay(overlayFile, read()).update(seed, changed, seenAt);
            return true;
          });
    }
  }

  /** Changes whenever the helper has written; much cheaper than {@link #load}. */
  public String stamp() {
    return stampOf(stateFile) + stampOf(notesFile);
  }

  /** Returns the sessions as they were before. */
  private SavedLogins change(UnaryOperator<SavedLogins> edit) {
    return locked(
        "save",
        () -> {
          SavedLogins before = read();
          SavedLogins after = edit.apply(before);
          Json notes = StoredFiles.versioned().put("current", notesOf(after));
          StoredFiles.write(notesFile, notes.copy().put("previous", notesOf(before)));
          StoredFiles.write(stateFile, after.state().toPlaywright());
          StoredFiles.write(notesFile, notes);
          new Overlay(overlayFile, after).write();
          return before;
        });
  }

  private SavedLogins read() throws IOException {
    BrowserState state = BrowserState.parse(StoredFiles.read(stateFile));
    Json file = StoredFiles.read(notesFile);
    boolean interrupted =
        file.has("previous")
            && file.get("previous").get("state").asString().equals(fingerprint(state));
    Json notes = file.get(interrupted ? "previous" : "current");
    Map<SiteName, SignIn> signIns = new HashMap<>();
    notes
        .get("sites")
        .members()
        .forEach((name, json) -> signIns.put(new SiteName(name), SignIn.parse(json)));
    return new SavedLogins(state.with(BrowserState.parse(notes.get("session_storage"))), signIns);
  }

  private static Json notesOf(SavedLogins saved) {
    Json sites = Json.object();
    saved.signIns().forEach((name, signIn) -> sites.put(name.value(), signIn.toJson()));
    return Json.object()
        .put("state", fingerprint(saved.state()))
        .put("sites", sites)
        .put(
            "session_storage",
            saved.state().filter(item -> item.kind() == StateItem.Kind.SESSION).toJson());
  }

  private static String fingerprint(BrowserState state) {
    return UUID.nameUUIDFromBytes(state.toPlaywright().toString().getBytes(UTF_8)).toString();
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
