package securebrowser.cli.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a browser program that a shell line runs, as against one that it only mentions. */
final class ShellLine {
  private static final Pattern PROGRAM =
      Pattern.compile(
          "(?:.*/)?(agent-browser|playwright-cli|@playwright/cli)(?:-linux-\\w+|\\.js)?(?:@[^/]*)?");
  private static final Pattern RUNNER =
      Pattern.compile(
          "(?:.*/)?(?:sudo|env|exec|eval|command|nohup|nice|time|timeout|setsid|stdbuf|xargs|xvfb-run|watch|npx|bunx|pnpx|npm|pnpm|yarn|bun|node|(?:ba|da|z)?sh)|if|then|elif|else|while|until|do|!|\\{|\\w+=.*");
  private static final Pattern NO_RUN =
      Pattern.compile(
          "install|i|add|uninstall|remove|rm|view|info|ls|list|update|-v|-V|echo|printf|grep|rg|git|cat|which|secure-browser");
  private static final int MAX_NESTING = 4;

  private final String line;
  private final int nesting;
  private final List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private Optional<String> found = Optional.empty();

  private ShellLine(String line, int nesting) {
    this.line = line;
    this.nesting = nesting;
  }

  static Optional<String> browserIn(String line) {
    return new ShellLine(line, 0).scan();
  }

  private Optional<String> scan() {
    char quote = 0;
    for (int i = 0; i < line.length() && found.isEmpty(); i++) {
      char c = line.charAt(i);
      if (c == '\\' && quote != '\'' && i + 1 < line.length()) {
        word.append(line.charAt(++i) == '\n' ? "" : line.charAt(i));
      } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
      } else if (quote == '"' && (c == '`' || line.startsWith("$(", i))) {
        int end = line.indexOf(c == '`' ? '`' : ')', i + 1);
        end = end < 0 ? line.length() : end;
        found = inner(line.substring(i + 1, end));
        i = end;
      } else if (quote == 0 && c == '#' && word.isEmpty()) {
        i = (line.indexOf('\n', i) < 0 ? line.length() : line.indexOf('\n', i)) - 1;
      } else if (quote == 0 && ";&|()`\n".indexOf(c) >= 0) {
        endCommand();
      } else if (quote == 0 && Character.isWhitespace(c)) {
        endWord();
      } else {
        word.append(c);
      }
    }
    endCommand();
    return found;
  }

  private void endWord() {
    if (!word.isEmpty()) {
      words.add(word.toString());
      word.setLength(0);
    }
  }

  // After a runner such as npx or timeout, the program can be any later word.
  private void endCommand() {
    endWord();
    boolean inRunner = false;
    for (int i = 0; i < words.size() && found.isEmpty(); i++) {
      String next = words.get(i);
      Matcher program = PROGRAM.matcher(next);
      boolean runner = RUNNER.matcher(next).matches();
      if (program.matches() && !next.matches("\\w+=.*")) {
        found = Optional.of(program.group(1));
      } else if (inRunner && next.contains(" ") && !runner) {
        found = inner(next);
      } else if (NO_RUN.matcher(next).matches() || !(runner || inRunner)) {
        break;
      }
      inRunner |= runner && !next.matches("\\w+=.*|if|then|elif|else|while|until|do|!|\\{");
    }
    words.clear();
  }

  private Optional<String> inner(String text) {
    return nesting < MAX_NESTING ? new ShellLine(text, nesting + 1).scan() : Optional.empty();
  }
}
