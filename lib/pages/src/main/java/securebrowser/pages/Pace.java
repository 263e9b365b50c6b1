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
  /** It has stayed finished. Only now does it count that something is missing. */
  SETTLED,
  /** It has stayed finished for much longer, as a page does that waits for an approval. */
  STALE;

  public boolean isAtLeast(Pace other) {
    return compareTo(other) >= 0;
  }
}
