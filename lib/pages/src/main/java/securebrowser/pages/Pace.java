package securebrowser.pages;

/**
 * How far a page is from finished. A step up takes several looks at it, each of which the page must
 * answer, so a slow machine gets there later but no sooner.
 */
public enum Pace {
  /** A request is under way. */
  BUSY,
  /** No request is, but a timer has yet to run. */
  WAITING,
  /** It waits for nothing that we can see. */
  FINISHED,
  /** It has stayed so. Only now does the lack of something count. */
  SETTLED,
  /** It has stayed so for much longer, as a page may that waits for a person elsewhere. */
  STALE;

  public boolean isAtLeast(Pace other) {
    return compareTo(other) >= 0;
  }
}
