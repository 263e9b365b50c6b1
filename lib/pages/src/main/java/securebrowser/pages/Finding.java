package securebrowser.pages;

import java.util.Optional;
import java.util.Set;

/**
 * What one page says about a login.
 *
 * @param marks for a page that is signed in, what it shows and the signed-out view lacks
 * @param need the step that the site put in the page's place
 */
public record Finding(Verdict verdict, Set<Mark> marks, Optional<Need> need) {
  public static final Finding SIGNED_OUT =
      new Finding(Verdict.SIGNED_OUT, Set.of(), Optional.empty());
  public static final Finding UNSURE = new Finding(Verdict.UNSURE, Set.of(), Optional.empty());

  /** In order of strength, for comparing the verdicts of several pages. */
  public enum Verdict {
    SIGNED_IN,
    /** The site wants a further step. */
    HALF_WAY,
    /** The site asks for a sign-in, or refuses. */
    SIGNED_OUT,
    /** The page is the same as its signed-out view. */
    ALIKE,
    UNSURE
  }

  static Finding of(Verdict verdict) {
    return new Finding(verdict, Set.of(), Optional.empty());
  }

  public boolean is(Verdict other) {
    return verdict == other;
  }

  /** Whether a mark is one that only an account has, whatever else the page shows. */
  public boolean isPlain() {
    return marks.stream().anyMatch(Mark.PLAIN::contains);
  }
}
