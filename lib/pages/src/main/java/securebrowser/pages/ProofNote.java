package securebrowser.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.config.Site;

/**
 * What proved a login, kept with it so that the next proof is quick. Marks, habits and paths are
 * kept as {@link Pacer#nameOf hashes}.
 *
 * @param basis stands for the site file's keys under which it holds
 * @param habits the timers and long-lived requests that the page was found not to depend on
 * @param unauthorized the calls that got a 401 even then
 * @param strangers the controls that only the signed-out view had; empty if that view has to be
 *     loaded for every proof
 */
public record ProofNote(
    String basis,
    String page,
    Set<String> marks,
    Set<String> habits,
    Set<String> unauthorized,
    Optional<Set<String>> strangers) {
  private static final int MAX_NAMES = 100;

  public static ProofNote of(
      Site site,
      String page,
      Set<Mark> marks,
      Set<String> habits,
      Set<String> unauthorized,
      Optional<List<String>> strangers) {
    List<Mark> strongestFirst = marks.stream().sorted(Comparator.comparing(Mark::kind)).toList();
    return new ProofNote(
        basisOf(site),
        page,
        names(strongestFirst),
        habits.stream().limit(MAX_NAMES).collect(toSet()),
        names(unauthorized),
        strangers.map(ProofNote::names));
  }

  /** After a proof that repeated this one with no comparison. */
  public ProofNote repeated(Set<String> knownHabits) {
    return new ProofNote(
        basis,
        page,
        marks,
        knownHabits.stream().limit(MAX_NAMES).collect(toSet()),
        unauthorized,
        strangers);
  }

  /** Empty if it is damaged or outdated; the proof then starts afresh. */
  public static Optional<ProofNote> read(String text, Site site) {
    try {
      return Optional.of(Records.read(text.getBytes(UTF_8), ProofNote.class))
          .filter(
              note ->
                  note.basis.equals(basisOf(site)) && note.page.startsWith(site.origin() + "/"));
    } catch (Failure damaged) {
      return Optional.empty();
    }
  }

  public boolean knowsAnyOf(Set<Mark> shown) {
    return shown.stream().map(Pacer::nameOf).anyMatch(marks::contains);
  }

  /** Whether a page can repeat this proof without its signed-out view. */
  public boolean canStandAlone() {
    return strangers.isPresent() && knowsAnyOf(Mark.PLAIN);
  }

  /** Whether a page with these controls cannot be the signed-out view. */
  boolean rulesOutAStranger(Stream<String> controls) {
    return canStandAlone()
        && controls.map(Pacer::nameOf).noneMatch(strangers.orElseThrow()::contains);
  }

  public boolean expects(Set<String> refusedNow) {
    return unauthorized.containsAll(names(refusedNow));
  }

  public String text() {
    return new String(Records.bytes(this), UTF_8);
  }

  private static String basisOf(Site site) {
    return Pacer.nameOf(List.of(site.checkUrl(), site.success().orElse("")));
  }

  private static Set<String> names(Collection<?> things) {
    return things.stream().limit(MAX_NAMES).map(Pacer::nameOf).collect(toSet());
  }
}
