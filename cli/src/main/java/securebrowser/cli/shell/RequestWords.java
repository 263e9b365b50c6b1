package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.Arguments;
import securebrowser.config.json.Trees;
import securebrowser.mcp.table.Action;

/** The words of {@code request}, whose options are spelt as curl spells them. */
final class RequestWords {
  private RequestWords() {}

  static ObjectNode step(CommandWords words) {
    // The body comes first, since it may look like any other option.
    Optional<String> body = words.option("-d", "--data");
    if (body.filter(text -> text.startsWith("@")).isPresent()) {
      throw new Arguments.Wrong("-d takes the body itself; for a file, write -d \"$(cat FILE)\"");
    }
    ObjectNode step =
        Trees.object()
            .put("action", Action.REQUEST.toString())
            .put("body", body.orElse(null))
            .put("method", words.option("-X", "--request").orElse(null))
            .put("path", words.option("-o", "--output").orElse(null));
    for (String line : words.options("-H", "--header")) {
      String[] sides = line.split(":", 2);
      String name = sides[0].strip().toLowerCase(Locale.ROOT);
      if (sides.length < 2 || !name.matches("accept|content-type")) {
        throw new Arguments.Wrong(
            "-H takes only 'Accept: TYPE' or 'Content-Type: TYPE'; the login is added for you");
      }
      step.put(name.replace('-', '_'), sides[1].strip());
    }
    return step.put("url", words.next());
  }
}
