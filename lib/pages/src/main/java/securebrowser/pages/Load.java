package securebrowser.pages;

/**
 * What the browser, and not the page, says of a page.
 *
 * @param status its HTTP status; 0 if there is none
 * @param challenge the scheme in its WWW-Authenticate header; or empty
 * @param error Chromium's name for why it did not load; or empty
 * @param answer the status with which the site refused a call of the page since the last action; or
 *     0
 * @param diverted a proof asked for another page, and got this one
 */
public record Load(int status, String challenge, String error, int answer, boolean diverted) {

  /** The status that tells how the site took our last action. */
  public int outcome() {
    return status >= 400 || answer == 0 ? status : answer;
  }
}
