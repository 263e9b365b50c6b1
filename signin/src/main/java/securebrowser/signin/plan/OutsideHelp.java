package securebrowser.signin.plan;

import java.util.Optional;
import securebrowser.pages.Need;
import securebrowser.pages.Notices;
import securebrowser.pages.Pace;
import securebrowser.pages.Reading.Kind;

/** Where a sign-in needs something from outside this browser: a mailed link, or another browser. */
public record OutsideHelp(Situation now) {
  /** Whether to wait for a link in place of the planner's move. */
  public boolean awaitsLink(Move move) {
    boolean stuck = move.equals(new Move.Stop(Move.Lack.UNKNOWN));
    // In a language that we lack: the site has taken the name, and asks for nothing more.
    boolean deadEnd =
        now.sentOnlyTheName()
            && (now.reading().is(Kind.OTHER) || needs(Need.APPROVAL))
            && now.page().hasFewLinks();
    boolean idle = move.equals(Move.WAIT) && now.pace().isAtLeast(Pace.FINISHED);
    return now.capabilities().codeWait()
        && now.page().isOnOneOf(now.site().origins())
        && (((stuck || idle) && linkWasSent()) || (stuck && deadEnd));
  }

  /** What to do if the sign-in ends on this page. */
  public Optional<String> remedy() {
    if (linkWasSent() && !now.capabilities().codeWait()) {
      return Optional.of(
          "the site has mailed a link, so run: secure-browser login %s --code-wait 300, and give the new link to: secure-browser code -"
              .formatted(now.site().name()));
    }
    return importRemedy();
  }

  /** Empty unless this page looks like a refusal of automation. */
  public Optional<String> importRemedy() {
    return Optional.of(
            "if the site refuses an automated browser, sign in with your own, and run: sudo secure-browser login %s --import -"
                .formatted(now.site().name()))
        .filter(any -> needs(Need.CAPTCHA) || new Notices(now.page()).refusesTheBrowser())
        .filter(any -> !now.site().httpAuth());
  }

  private boolean linkWasSent() {
    return now.progress().sentAnything()
        && !now.reading().is(Kind.CODE)
        && new Notices(now.page()).linkWasSent();
  }

  private boolean needs(Need need) {
    return now.reading().need().equals(Optional.of(need));
  }
}
