package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.UserText;
import securebrowser.config.Config;
import securebrowser.config.Permit;
import securebrowser.config.Rule;
import securebrowser.config.Rules;
import securebrowser.config.Site;
import securebrowser.config.browser.OtherSites;
import securebrowser.config.browser.Profiles;
import securebrowser.config.json.JsonText;
import securebrowser.console.Host;

/**
 * A permit as a change to the settings. It can add one allow rule or one origin, and nothing else.
 */
final class PermitEdit {
  private PermitEdit() {}

  /** Returns what to tell the person. */
  static String apply(Permit permit) throws IOException {
    Config config = Host.config();
    SettingsFile file =
        permit.site().map(SettingsFile::of).orElseGet(() -> SettingsFile.of(permit.profile()));
    Rules rules =
        permit
            .site()
            .map(name -> config.site(name).rules())
            .orElseGet(() -> Profiles.load(config, permit.profile()).rules());
    byte[] content = edited(permit, rules, new JsonText(file.path(), UserText.decode(file.read())));
    if (permit.site().isPresent()) {
      Site.parse(permit.site().get(), file.path().toString(), content);
    } else {
      Profiles.parse(config, permit.profile(), file.path().toString(), content);
    }
    file.write(content);
    return "Added to %s: %s\nTo take it back: sudo secure-browser %s set %s %s '%s'"
        .formatted(
            permit.place(),
            permit.text(),
            file.kind(),
            file.name(),
            permit.addsARule() ? "--remove-rule" : "--untrust",
            permit.text().replace("'", "'\\''"));
  }

  static byte[] edited(Permit permit, Rules rules, JsonText text) {
    boolean fits =
        permit.text().matches("[ -~]+")
            && (permit.addsARule()
                ? Rule.parse(permit.text()).effect() == Rule.Effect.ALLOW
                : permit.site().isEmpty() && !permit.text().contains(Rule.ANY));
    if (!fits) {
      throw new Failure("it is neither an allow rule nor one origin; please report this");
    }
    TextNode item = TextNode.valueOf(permit.text());
    return (permit.addsARule()
            ? text.withItem(List.of("rules"), item, rules.placeOf(permit))
            : text.withItem(List.of(OtherSites.TRUSTED), item))
        .getBytes(UTF_8);
  }
}
