package securebrowser.signin.page;

import securebrowser.pages.Pace;
import securebrowser.pages.Survey;

/** A page as it is now, and how far it is from finished. */
record PageState(SurveyedPage page, Pace pace) {
  Survey survey() {
    return page.survey();
  }

  /** Whether we have waited long enough for the page to change. */
  boolean isOver() {
    return pace.isAtLeast(survey().looksUnready() ? Pace.STALE : Pace.SETTLED);
  }
}
