package securebrowser.gate.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import securebrowser.browser.Profiles;
import securebrowser.common.ProfileName;
import securebrowser.common.SavedLogins;
import securebrowser.common.SiteName;
import securebrowser.rules.WebRequest;
import securebrowser.settings.Config;
import securebrowser.settings.Layout;
import securebrowser.settings.Site;
import securebrowser.trees.Trees;

/** Requests as the default settings judge them, on a site with these rules. */
final class Passages {
  static final SiteName SITE = new SiteName("app");

  private Passages() {}

  static Terms terms(String profile, String... rules) {
    Config none = new Config(Layout.parse(Path.of("/nonexistent"), new byte[0]));
    ObjectNode file = Trees.object().put("origin", "https://app.example").put("secrets", "human");
    Site site =
        Site.parse(SITE, "app.json", Trees.line(file.set("rules", Trees.strings(List.of(rules)))));
    return Terms.of(
        Profiles.parse(none, ProfileName.DEFAULT, "profile", profile.getBytes(UTF_8)),
        List.of(site),
        SavedLogins.NOTHING);
  }

  static Passage of(String id, WebRequest request, Terms terms, Optional<Action> cause) {
    return new Passage(
        id,
        request,
        terms.rulebook().judge(request),
        Optional.empty(),
        Optional.empty(),
        cause,
        Optional.empty(),
        false);
  }
}
