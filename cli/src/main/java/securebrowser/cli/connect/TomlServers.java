package securebrowser.cli.connect;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.config.json.Trees;

/**
 * The {@code [mcp_servers.NAME]} tables of Codex's config.toml. Every other line stays as it is.
 */
final class TomlServers {
  private static final Pattern HEADER =
      Pattern.compile("\\s*\\[+\\s*([\\w.\"' /:@-]+?)\\s*]+\\s*(#.*)?\\s*");
  private static final Pattern SERVER = Pattern.compile("mcp_servers\\.([^.]+)(\\..*)?");
  private static final Pattern STRING = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|'([^']*)'|#.*");
  // A bracket in a string or a comment does not end the list.
  private static final String LIST = "\\[((?:" + STRING + "|[^\\]])*+)]";

  private TomlServers() {}

  /** Each server's lines, by its name; the other lines are under the empty name. */
  static Map<String, String> split(String text) {
    Map<String, String> parts = new LinkedHashMap<>();
    walk(text, (owner, line) -> parts.merge(owner, line, String::concat));
    return parts;
  }

  /** Our server's command and its arguments. */
  static List<String> command(String text) {
    String own = split(text).getOrDefault(Client.SERVER, "");
    return Stream.of("command\\s*=(.*)", "args\\s*=\\s*" + LIST)
        .flatMap(key -> Pattern.compile("(?m)^\\s*" + key).matcher(own).results().limit(1))
        .flatMap(value -> STRING.matcher(value.group(1)).results())
        .filter(word -> !word.group().startsWith("#"))
        .map(word -> word.group(1) != null ? word.group(1) : Trees.parse(word.group()).asText())
        .toList();
  }

  /** Has Codex pass a variable on to our server, unless the user keeps that list. */
  static String passing(String text, String variable) {
    String own = split(text).getOrDefault(Client.SERVER, "");
    if (Pattern.compile("(?m)^\\s*env_vars\\s*=").matcher(own).find()) {
      return text;
    }
    return withOwn(text, own.replaceFirst("\\R", "\nenv_vars = [" + Trees.quote(variable) + "]\n"));
  }

  static String without(String text) {
    StringBuilder rest = new StringBuilder();
    // A comment at the end of our table belongs to what follows it.
    walk(
        text,
        (owner, line) ->
            rest.append(owner.equals(Client.SERVER) && !line.strip().startsWith("#") ? "" : line));
    return rest.length() == text.length()
        ? text
        : rest.toString().replaceFirst("(\\r?\\n)\\s*\\z", "$1");
  }

  static String with(String text, List<String> command) {
    String launch =
        "command = "
            + Trees.quote(command.get(0))
            + "\nargs = "
            + Trees.text(Trees.strings(command.subList(1, command.size())))
            + "\n";
    String own = split(text).getOrDefault(Client.SERVER, "");
    if (command(text).equals(command)) {
      return text;
    }
    if (!own.isEmpty()) {
      // The user's other keys, such as time-outs, are kept.
      String others =
          own.replaceAll("(?m)^\\s*(command\\s*=.*|args\\s*=\\s*" + LIST + ".*)\\R?", "");
      return withOwn(text, others.replaceFirst("\\R|\\z", Matcher.quoteReplacement("\n" + launch)));
    }
    if (Pattern.compile(
            "(?m)^\\s*(mcp_servers\\s*=|(mcp_servers\\.)?[\"']?"
                + Client.SERVER
                + "[\"']?\\s*[=.])")
        .matcher(text)
        .find()) {
      throw new Failure(
          "config.toml lists its servers inline; write them as [mcp_servers.NAME] tables, then try again");
    }
    return text
        + (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n")
        + "[mcp_servers."
        + Client.SERVER
        + "]\n"
        + launch;
  }

  // Our tables may lie apart in the file. They are put where the first one was.
  private static String withOwn(String text, String own) {
    StringBuilder edited = new StringBuilder();
    Iterator<String> once = List.of(own).iterator();
    walk(
        text,
        (owner, line) ->
            edited.append(!owner.equals(Client.SERVER) ? line : once.hasNext() ? once.next() : ""));
    return edited.toString();
  }

  private static void walk(String text, BiConsumer<String, String> ownerAndLine) {
    String owner = "";
    boolean inString = false;
    for (String line : text.split("(?<=\\n)", -1)) {
      Matcher header = HEADER.matcher(line);
      if (!inString && header.matches()) {
        Matcher server = SERVER.matcher(header.group(1).replaceAll("[\"' ]", ""));
        owner = server.matches() ? server.group(1) : "";
      }
      inString ^= line.split("\"\"\"|'''", -1).length % 2 == 0;
      ownerAndLine.accept(owner, line);
    }
  }
}
