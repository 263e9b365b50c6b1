package securebrowser.cli.shell;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A browser command of the shell.
 *
 * @param usage its arguments; the flags are read from here too
 * @param parser turns its words into a step, as a flow would hold it, with a null for what was not
 *     given
 */
public record Verb(
    String name, String usage, String description, Function<CommandWords, ObjectNode> parser) {
  private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--?[a-z]+");

  public String synopsis() {
    return ("secure-browser " + name + " " + usage).strip()
        + " [--json] [--quiet] [--session NAME] [--profile NAME] "
        + BrowserWords.USAGE;
  }

  public List<String> flags() {
    return flagsIn(synopsis());
  }

  static List<String> flagsIn(String synopsis) {
    return FLAG.matcher(synopsis).results().map(MatchResult::group).distinct().toList();
  }
}
