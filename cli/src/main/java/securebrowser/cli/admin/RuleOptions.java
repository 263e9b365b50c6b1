package securebrowser.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;
import securebrowser.cli.system.JsonText;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.UserText;
import securebrowser.settings.Rule;

/** The options {@code --writes} and {@code --rule} of {@code site add} and {@code site set}. */
final class RuleOptions {
  @Option(
      names = "--writes",
      paramLabel = "allow|ask|deny",
      description = "The answer for a write that no rule matches.")
  private Optional<Rule.Effect> writes = Optional.empty();

  @Option(
      names = "--rule",
      paramLabel = "RULE",
      description =
          "Such as 'deny * /settings/*'. It goes after the site's other rules; may be repeated.")
  private List<String> rules = new ArrayList<>();

  boolean isGiven() {
    return writes.isPresent() || !rules.isEmpty();
  }

  /** The site file with these options in it. */
  byte[] applyTo(Path file, byte[] content) {
    byte[] changed = content;
    for (String written : rules) {
      JsonText text = new JsonText(file, UserText.decode(changed));
      changed =
          text.withItem(List.of("rules"), TextNode.valueOf(parse(written).text())).getBytes(UTF_8);
    }
    return writes.isEmpty()
        ? changed
        : SiteEdit.apply(file, changed, "writes", writes.get().word());
  }

  private static Rule parse(String written) {
    try {
      return Rule.parse(written);
    } catch (Failure e) {
      throw new Arguments.Wrong("--rule " + Text.quote(written) + ": " + Failure.describe(e));
    }
  }
}
