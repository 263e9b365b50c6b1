package securebrowser.signin.export;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;

/** Undoes the quoting that browsers use for bash and for Windows' cmd. Nothing is expanded. */
final class QuotedWords {
  // Browsers use double quotes only for cmd.
  private static final Pattern FOR_CMD = Pattern.compile("[^'\"]*+\"");
  private static final Pattern CODE =
      Pattern.compile("x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4}|[0-7]{1,3}");

  private final String text;
  private final StringBuilder word = new StringBuilder();
  private int at;

  private QuotedWords(String text) {
    this.text = text;
  }

  static List<String> split(String command) {
    // Without its carets, what a browser writes for cmd reads as it would in bash.
    return new QuotedWords(
            FOR_CMD.matcher(command).lookingAt() ? command.replaceAll("(?s)\\^(.)", "$1") : command)
        .words();
  }

  private List<String> words() {
    List<String> words = new ArrayList<>();
    while (at < text.length()) {
      if (isBetweenWords()) {
        at++;
      } else {
        word.setLength(0);
        while (at < text.length() && !isBetweenWords()) {
          readPart();
        }
        words.add(word.toString());
      }
    }
    return words;
  }

  // A backslash there continues the line, even if an editor has put spaces after it.
  private boolean isBetweenWords() {
    int place = text.charAt(at) == '\\' ? at + 1 : at;
    return place == text.length()
        || Character.isWhitespace(text.charAt(place))
        || Character.isSpaceChar(text.charAt(place));
  }

  private void readPart() {
    char first = next();
    if (first == '\'') {
      readUpTo('\'', () -> word.append('\\'));
    } else if (first == '"') {
      readUpTo('"', this::readEscapeInDoubleQuotes);
    } else if (first == '$' && text.startsWith("'", at)) {
      at++;
      readUpTo('\'', this::readEscapeOfC);
    } else {
      word.append(first == '\\' ? next() : first);
    }
  }

  private void readUpTo(char quote, Runnable afterBackslash) {
    for (char c = next(); c != quote; c = next()) {
      if (c == '\\') {
        afterBackslash.run();
      } else {
        word.append(c);
      }
    }
  }

  private void readEscapeInDoubleQuotes() {
    char c = next();
    word.append("\"\\$`".indexOf(c) < 0 ? "\\" : "").append(c);
  }

  private void readEscapeOfC() {
    Matcher code = CODE.matcher(text).region(at, text.length());
    if (code.lookingAt()) {
      boolean octal = Character.isDigit(text.charAt(at));
      word.append((char) Integer.parseInt(text, octal ? at : at + 1, code.end(), octal ? 8 : 16));
      at = code.end();
    } else {
      char c = next();
      int control = "nrt".indexOf(c);
      word.append(control < 0 ? c : "\n\r\t".charAt(control));
    }
  }

  private char next() {
    if (at == text.length()) {
      throw new Failure("the cURL command is cut short inside quotes; copy all of it again");
    }
    return text.charAt(at++);
  }
}
