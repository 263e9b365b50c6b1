package securebrowser.cli.action;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Records;
import securebrowser.common.SafeFiles;
import securebrowser.common.Text;
import securebrowser.console.CodedFailure;

/** Puts a value from the page into a file of environment variables, without showing it. */
final class EnvFile {
  private static final int MAX_BYTES = 1 << 20;
  // An assignment whose end is plain: its value, which in quotes may run over lines, has at most a
  // comment after it.
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?md)(?:^|(?<=\\Aï»¿))([ \\t]*+(?:export[ \\t]++)?)([\\w.-]++)[ \\t]*+=(?:([ \\t]*+(?:'[^']*+'(?:\\\\''[^']*+')*+|\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|(?![\"'#])\\S++)|)(?=[ \\t]*+\\r?$|[ \\t]++#))?");

  private record Captured(String name, int length) {}

  private EnvFile() {}

  static JsonNode capture(ActionCall step) {
    String name = step.text("env", "");
    if (!name.matches("[A-Za-z_]\\w{0,127}")) {
      throw new Arguments.Wrong(
          Text.quote(name) + " is no variable's name; use letters, digits and _");
    }
    Path wanted =
        step.directory()
            .orElseThrow(
                () ->
                    new Arguments.Wrong(
                        "capture writes your own file, so it works only from the shell; use secure_capture"))
            .resolve(step.text("path", ""));
    try {
      Path file = Files.exists(wanted) ? wanted.toRealPath() : wanted;
      byte[] old = read(file);
      byte[] unused = with(old, name, ""); // It fails before anything is captured.
      Path captured =
          Path.of(
              step.callForFile(step.operation(), step.target()).files().stream()
                  .reduce((earlier, later) -> later)
                  .orElseThrow());
      String value;
      try (InputStream in = Files.newInputStream(captured, NOFOLLOW_LINKS)) {
        value = new String(in.readAllBytes(), UTF_8);
      } finally {
        Files.delete(captured);
      }
      SafeFiles.replace(file, with(old, name, value), SafeFiles.PRIVATE);
      if (quoted(value).contains("'\\''")) {
        step.notes()
            .add(
                "The value has a ' and one of \" $ ` \\, so it is quoted for a shell; a dotenv library may read it wrongly.");
      }
      return Records.tree(new Captured(name, value.length()));
    } catch (IOException e) {
      throw unfit(wanted, "cannot be written (" + Failure.describe(e) + "); choose another path");
    }
  }

  /** Bytes are taken as they are, so that every other line stays so in any encoding. */
  static byte[] with(byte[] old, String name, String value) {
    String text = new String(old, ISO_8859_1);
    String assignment = name + "=" + new String(quoted(value).getBytes(UTF_8), ISO_8859_1);
    List<MatchResult> own =
        ASSIGNMENT.matcher(text).results().filter(line -> line.group(2).equals(name)).toList();
    if (own.stream()
        .anyMatch(
            line ->
                line.group(3) == null
                    || line.group(3)
                        .matches("(?s).*\\n[ \\t]*(export )?[A-Z_]\\w*=[^=\\r\\n].*"))) {
      throw new CodedFailure(
          CodedFailure.FILE,
          "it is not plain where the old value of %s ends, so nothing was changed; remove that line, or quote its value"
              .formatted(name));
    }
    if (!own.isEmpty()) {
      return ASSIGNMENT
          .matcher(text)
          .replaceAll(
              line ->
                  Matcher.quoteReplacement(
                      line.group(2).equals(name) ? line.group(1) + assignment : line.group()))
          .getBytes(ISO_8859_1);
    }
    String end = text.contains("\r\n") ? "\r\n" : "\n";
    return (text + (text.matches("(?s)(ï»¿)?|.*\n") ? "" : end) + assignment + end)
        .getBytes(ISO_8859_1);
  }

  /** In a form that shells and dotenv libraries read alike, where there is one. */
  private static String quoted(String value) {
    return value.contains("'") && value.matches("[^\"$`\\\\]*")
        ? '"' + value + '"'
        : "'" + value.replace("'", "'\\''") + "'";
  }

  private static byte[] read(Path file) throws IOException {
    if (!Files.isWritable(Objects.requireNonNull(file.getParent()))) {
      throw unfit(file, "is in no directory that you can write; choose another path");
    }
    if (!Files.exists(file)) {
      return new byte[0];
    }
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw unfit(file, "is no regular file of at most 1 MiB; name another");
    }
    byte[] old = Files.readAllBytes(file);
    if (new String(old, ISO_8859_1).contains("\0")) {
      throw unfit(file, "is UTF-16 or no text at all, which no shell reads; save it as UTF-8");
    }
    return old;
  }

  private static CodedFailure unfit(Path file, String why) {
    return new CodedFailure(CodedFailure.FILE, Text.quote(file.toString()) + " " + why);
  }
}
