package securebrowser.keeper;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import securebrowser.common.BrowserState;
import securebrowser.common.Messages;
import securebrowser.common.ProfileName;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.SavedLogins;
import securebrowser.common.SignIn;
import securebrowser.common.SignIn.Flag;
import securebrowser.common.SiteName;
import securebrowser.common.StateItem;
import securebrowser.common.StoredFiles;
import securebrowser.common.Text;

/**
 * One profile's saved logins. Every access holds the profile's lock.
 *
 * <p>A save replaces two files, the notes first and Playwright's state last. The notes keep their
 * previous edition with a fingerprint of its state, so a save that dies in between reads as the old
 * logins.
 */
record LoginFiles(Path directory) {
  private record Notes(int version, Edition current, Optional<Edition> previous) {}

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  private record Edition(String state, Map<SiteName, SignIn> sites, BrowserState sessionStorage) {}

  private static final String STATE = "storage-state.json";
  private static final String NOTES = "sessions.json";
  private static final String OVERLAY = "overlay.json";

  static LoginFiles of(Install install, ProfileName profile) {
    return new LoginFiles(install.home().resolve(profile.loginsDirectory()));
  }

  /** The profiles that have anything saved, and the default one. */
  static List<ProfileName> profiles(Install install) {
    String[] names = install.home().resolve(".browser-profiles").toFile().list();
    Stream<String> saved = Stream.of(names == null ? new String[0] : names);
    return Stream.concat(Stream.of("default"), saved).map(ProfileName::new).toList();
  }

  /** In every profile, since the site's file may no longer name the one that holds its login. */
  static boolean forgetEverywhere(Install install, SiteName site) {
    boolean had = false;
    for (ProfileName profile : profiles(install)) {
      had |= of(install, profile).forget(site);
    }
    return had;
  }

  /** Returns whether there was a login to forget. */
  boolean forget(SiteName site) {
    return load().signIn(site).isPresent()
        && change(saved -> saved.without(site)).signIn(site).isPresent();
  }

  /** The logins, with rotated values in place. */
  SavedLogins load() {
    return Files.exists(directory)
        ? locked("read", () -> new Overlay(file(OVERLAY), read()).applied())
        : SavedLogins.NOTHING;
  }

  /**
   * Saves a fresh sign-in in place of the site's last one. It cannot replace what another site
   * saved for its own origins, unless this site shares them.
   */
  void save(
      Settings.Site site,
      List<Settings.Site> sites,
      Optional<String> account,
      Messages.ProvedLogin login,
      Instant now) {
    change(
        saved -> {
          SavedLogins others = saved.without(site.name());
          BrowserState state = login.state();
          for (Settings.Site other : sites) {
            BrowserState theirs = others.stateOf(other.name()).filter(other::owns);
            state = state.filter(item -> site.owns(item) || theirs.get(item.key()).isEmpty());
          }
          String id = Text.randomHex(8);
          Optional<String> first = saved.signIn(site.name()).map(SignIn::series);
          boolean open = login.scriptReadable();
          BrowserState kept = login.helperState().filter(StateItem::isHttpOnly);

          Set<StateItem.Key> keys = state.keys();
          SignIn signIn =
              new SignIn(
                  id, first, now, now, open, login.flags(), keys, kept, account, login.proof());
          return others.withEach(it -> it.before(now)).with(site.name(), signIn, state);
        });
  }

  /** Changes the notes on a site's login, which makes running gates compare theirs with it. */
  void edit(SiteName site, UnaryOperator<SignIn> edit) {
    change(
        saved ->
            saved.withEach(it -> saved.signIn(site).equals(Optional.of(it)) ? edit.apply(it) : it));
  }

  /** Sets or clears a flag of one sign-in, and returns whether that was a change. */
  boolean flag(String id, Flag flag, boolean on) {
    Predicate<SignIn> changes = it -> it.id().equals(id) && it.flags().contains(flag) != on;
    UnaryOperator<SignIn> edit = it -> changes.test(it) ? it.toggled(flag) : it;
    return change(saved -> saved.withEach(edit)).signIns().values().stream().anyMatch(changes);
  }

  /** Keeps values that changed in a browser which was given the sign-ins with these ids. */
  void rotate(Set<String> signIns, BrowserState changed) {
    if (!changed.isEmpty() && Files.exists(directory)) {
      locked("update", () -> new Overlay(file(OVERLAY), read()).update(signIns, changed));
    }
  }

  /** Changes whenever the logins do, and is much cheaper than {@link #load}. */
  String stamp() {
    return stampOf(STATE) + stampOf(NOTES) + stampOf(OVERLAY);
  }

  /** Returns the logins as they were before. */
  private SavedLogins change(UnaryOperator<SavedLogins> edit) {
    return locked("save", () -> replace(edit));
  }

  private SavedLogins replace(UnaryOperator<SavedLogins> edit) throws IOException {
    SavedLogins before = read();
    SavedLogins after = edit.apply(before);
    BrowserState state = after.state().forPlaywright();
    Edition current = editionOf(after, fingerprint(Records.bytes(state)));
    Optional<Edition> previous = Optional.of(editionOf(before, fingerprintOnDisk()));
    StoredFiles.write(file(NOTES), new Notes(StoredFiles.VERSION, current, previous));
    StoredFiles.write(file(STATE), state);
    StoredFiles.write(file(NOTES), new Notes(StoredFiles.VERSION, current, Optional.empty()));
    new Overlay(file(OVERLAY), after).write();
    return before;
  }

  private SavedLogins read() throws IOException {
    BrowserState state =
        StoredFiles.read(file(STATE), BrowserState.class).orElse(BrowserState.EMPTY);
    Optional<Notes> notes = StoredFiles.read(file(NOTES), Notes.class);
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
        fingerprint, saved.signIns(), saved.state().changedSince(saved.state().forPlaywright()));
  }

  private String fingerprintOnDisk() throws IOException {
    byte[] none = Records.bytes(BrowserState.EMPTY);
    return fingerprint(Files.exists(file(STATE)) ? Files.readAllBytes(file(STATE)) : none);
  }

  private static String fingerprint(byte[] state) {
    return UUID.nameUUIDFromBytes(state).toString();
  }

  private <T> T locked(String verb, SafeFiles.Work<T> work) {
    return SafeFiles.locked(verb + " the sessions in " + directory, file("lock"), work);
  }

  private Path file(String name) {
    return directory.resolve(name);
  }

  private String stampOf(String name) {
    try {
      return Files.readAttributes(file(name), "fileKey,lastModifiedTime").toString();
    } catch (IOException absent) {
      return "none";
    }
  }
}
