package securebrowser.e2e.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;

/** The programs of e2e/npm-tools.json, installed where SECURE_BROWSER_NPM_TOOLS says. */
public final class NpmTools {
  private NpmTools() {}

  /** The first file that matches a path pattern under node_modules. */
  public static String find(String pattern) {
    return Run.of(
            List.of(
                "sh",
                "-c",
                "ls " + directory() + "/node_modules/" + pattern + " | head -1 | grep ."),
            "")
        .ok();
  }

  static String directory() {
    String directory = System.getenv("SECURE_BROWSER_NPM_TOOLS");
    assumeTrue(directory != null, "SECURE_BROWSER_NPM_TOOLS is not set");
    return directory;
  }
}
