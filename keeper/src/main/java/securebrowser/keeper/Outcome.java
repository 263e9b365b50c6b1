package securebrowser.keeper;

import securebrowser.common.SiteName;
import securebrowser.common.Text;

/** The one line that a login prints, and its exit status. */
record Outcome(String word, int status, String detail) {
  static Outcome ok(String detail) {
    return new Outcome("OK", 0, detail);
  }

  static Outcome failed(String detail) {
    return new Outcome("FAILED", 1, detail);
  }

  static Outcome needsHuman(SiteName site, String detail) {
    String command = "sudo secure-browser login " + site + " --human";
    return new Outcome("NEEDS-HUMAN", 3, detail + "; a person can finish with: " + command);
  }

  int print(SiteName site) {
    System.out.println(word + " " + site + ": " + Text.oneLine(detail, 1000));
    return status;
  }
}
