package securebrowser.signin.page;

import securebrowser.survey.Pace;
import securebrowser.survey.Survey;

/** A page as it is now, and how far it is from finished. */
record Look(SurveyedPage page, Pace pace) {
  Survey survey() {
    return page.survey();
  }

  /** Whether the page has had its chance to turn into another. */
  boolean isOver() {
    return pace.isAtLeast(survey().looksUnready() ? Pace.STALE : Pace.SETTLED);
  }
}
