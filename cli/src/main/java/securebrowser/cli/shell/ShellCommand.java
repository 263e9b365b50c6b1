package securebrowser.cli.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.cli.shell.SessionMessages.Command;
import securebrowser.mcp.table.Verb;

/** A browser command, with the options that every one has taken from its words. */
record ShellCommand(
    String session,
    Optional<String> profile,
    boolean json,
    boolean readsInput,
    List<String> words) {
  /** The variable that names the session. */
  static final String SESSION = "SECURE_BROWSER_SESSION";

  /** {@code variable} is the value of {@link #SESSION}. */
  static ShellCommand parse(List<String> line, Optional<String> variable) {
    CommandWords words =
        new CommandWords(
            line, "secure-browser COMMAND [--json] [--quiet] [--session NAME] [--profile NAME]");
    boolean json = words.flag("--json");
    Optional<String> profile = words.option("--profile");
    String session =
        words.option("--session").or(() -> variable).or(() -> profile).orElse("default");
    boolean readsInput = words.flag("--stdin") || isBareBatch(words.remaining());
    return new ShellCommand(session, profile, json, readsInput, words.remaining());
  }

  ShellCommand withInput(String text) {
    List<String> longer = Stream.concat(words.stream(), Stream.of("--", text)).toList();
    return new ShellCommand(session, profile, json, false, longer);
  }

  /** The name after {@code network show}, which needs no session. */
  Optional<String> recording() {
    return words.size() == 3 && words.subList(0, 2).equals(List.of("network", "show"))
        ? Optional.of(words.get(2))
        : Optional.empty();
  }

  /** Whether it is {@code close --all}, which is for no one session. */
  boolean closesAll() {
    CommandWords all = new CommandWords(words, "");
    all.flag("--quiet");
    return all.flag("--all")
        && all.remaining().size() == 1
        && Verb.named(all.remaining().get(0)).equals(Optional.of(Verb.CLOSE));
  }

  Command in(Path directory) {
    return new Command(words, json, profile, directory.toString());
  }

  private static boolean isBareBatch(List<String> line) {
    CommandWords words = new CommandWords(line, Verb.BROWSER_OPTIONS);
    words.flag("--quiet", "--bail");
    BrowserWords.takeFrom(words);
    return words.remaining().equals(List.of(Verbs.BATCH));
  }
}
