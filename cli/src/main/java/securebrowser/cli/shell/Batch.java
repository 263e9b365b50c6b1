package securebrowser.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;
import securebrowser.console.JsonOutput;
import securebrowser.mcp.table.Verb;

/**
 * Several browser commands in one.
 *
 * @param bail whether the first failure ends it
 */
record Batch(List<List<String>> commands, boolean bail) {
  private static final int MAX_COMMANDS = 1000;

  Batch {
    if (commands.isEmpty() || commands.size() > MAX_COMMANDS) {
      throw new Arguments.Wrong("a batch takes 1 to " + MAX_COMMANDS + " commands");
    }
    for (int i = 0; i < commands.size(); i++) {
      List<String> command = commands.get(i);
      if (command.isEmpty()
          || Verb.named(command.get(0)).filter(it -> it != Verb.BATCH).isEmpty()) {
        String advice =
            OtherWords.answer(command)
                .map(Failure::describe)
                .orElse("a batch takes only browser commands, such as: get title");
        throw new Arguments.Wrong("command " + (i + 1) + ": " + advice + ". None was run");
      }
    }
  }

  /** Each word is a command line, or else the only one is a JSON list of lists of words. */
  static Batch parse(CommandWords words) {
    boolean bail = words.flag("--bail");
    List<String> given = words.rest();
    return new Batch(
        given.size() == 1 && given.get(0).strip().startsWith("[")
            ? fromJson(given.get(0))
            : given.stream().map(Batch::split).toList(),
        bail);
  }

  /** The status is that of the first command that failed. */
  Printed run(Function<List<String>, Printed> runner, boolean json, BooleanSupplier cancelled) {
    List<String> outputs = new ArrayList<>();
    StringBuilder errors = new StringBuilder();
    int status = 0;
    for (int i = 0; i < commands.size() && !(bail && status != 0); i++) {
      Printed printed = runner.apply(commands.get(i));
      status = status == 0 ? printed.status() : status;
      if (!printed.out().isEmpty()) {
        outputs.add(json ? row(commands.get(i), printed) : printed.out());
      }
      if (!printed.err().isEmpty()) {
        errors.append("command ").append(i + 1).append(":\n").append(printed.err());
      }
      if (cancelled.getAsBoolean() && printed.status() != 0) {
        break;
      }
    }
    String out = json ? "[" + String.join(",", outputs) + "]\n" : String.join("\n", outputs);
    return new Printed(status, out, errors.toString());
  }

  // A row has agent-browser's keys, in which the data is the result.
  private static String row(List<String> command, Printed printed) {
    ObjectNode row = Trees.object().set("command", Trees.strings(command));
    JsonNode answer = Trees.parse(printed.out());
    answer.forEachEntry((key, value) -> row.set(key.equals("data") ? "result" : key, value));
    return JsonOutput.of(row);
  }

  private static List<List<String>> fromJson(String text) {
    try {
      return UserJson.parse("the batch", text.getBytes(UTF_8)).items().stream()
          .map(command -> command.list(word -> word))
          .toList();
    } catch (Failure e) {
      throw new Arguments.Wrong(
          Failure.describe(e) + "; write it like [[\"open\", \"URL\"], [\"get\", \"title\"]]");
    }
  }

  /** Quotes and backslashes work as in a shell, and nothing is expanded. */
  private static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      }
      inWord = true;
      if (c == '\\' && i + 1 < line.length() && escapes(quote, line.charAt(i + 1))) {
        word.append(line.charAt(++i));
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      throw new Arguments.Wrong(
          "a command has a " + quote + " that is not closed; close it, or put \\ before it");
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }

  private static boolean escapes(char quote, char next) {
    return quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
  }
}
