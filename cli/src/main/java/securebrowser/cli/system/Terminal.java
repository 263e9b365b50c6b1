package securebrowser.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import securebrowser.cli.client.CodedFailure;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.json.Json;

/** What commands print and ask. Text from files and pages is made harmless first. */
public final class Terminal {
  private static final int MAX_SECRET_BYTES = 64 << 10;

  private Terminal() {}

  /** Reports a failure on stderr, or as JSON on stdout, and returns the exit status. */
  public static int fail(Throwable problem, boolean json) {
    (json ? System.out : System.err).println(failure(problem, json));
    return statusOf(problem);
  }

  public static String failure(Throwable problem, boolean json) {
    String text =
        problem instanceof IOException
            ? problem + "; check the path and the free disk space"
            : Failure.describe(problem);
    String code =
        CodedFailure.of(
                problem,
                problem instanceof Arguments.Wrong ? CodedFailure.USAGE : CodedFailure.FAILED)
            .code();
    return json
        ? Json.object()
            .put("success", false)
            .put("data", Json.NULL)
            .put("error", text)
            .put("code", code)
            .toString()
        : "secure-browser: "
            + harmless(text)
            + (problem instanceof CodedFailure ? " [" + code + "]" : "");
  }

  public static int statusOf(Throwable problem) {
    return problem instanceof Arguments.Wrong ? 2 : 1;
  }

  /** Keeps lines and tabs, and drops what would steer a terminal. */
  public static String harmless(String text) {
    return text.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?");
  }

  /** Prints objects as JSON, or as a table of the given keys. */
  public static void list(Json rows, boolean json, String whenEmpty, String... keys) {
    System.out.println(
        json ? rows.toString() : rows.items().isEmpty() ? whenEmpty : table(rows, keys));
  }

  public static String table(Json rows, String... keys) {
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.items().size() + 1L).toList();
    for (String key : keys) {
      List<String> column =
          Stream.concat(
                  Stream.of(key.replace('_', ' ').toUpperCase(Locale.ROOT)),
                  rows.items().stream().map(row -> cell(row.get(key))))
              .toList();
      if (column.stream().skip(1).anyMatch(text -> !text.isEmpty())) {
        int width = column.stream().mapToInt(String::length).max().orElse(0) + 2;
        IntStream.range(0, column.size())
            .forEach(
                i ->
                    lines
                        .get(i)
                        .append(column.get(i))
                        .append(" ".repeat(width - column.get(i).length())));
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).collect(joining("\n"));
  }

  public static boolean isInteractive() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/0"))
          .toString()
          .matches("/dev/(pts/\\d+|tty\\w*|console)");
    } catch (IOException e) {
      return false;
    }
  }

  /** Asks on standard input; its end means no. */
  public static boolean confirm(String question) throws IOException {
    System.err.print(question + " [y/N] ");
    return new String(line(), UTF_8).strip().matches("(?i)y|yes");
  }

  /** A line that is not echoed. Without a terminal, a line of standard input. */
  public static byte[] hiddenLine(String prompt) throws IOException, InterruptedException {
    if (!isInteractive()) {
      return line();
    }
    Thread restore = new Thread(() -> Host.output("sh", "-c", "stty echo </dev/tty"));
    Runtime.getRuntime().addShutdownHook(restore);
    new ProcessBuilder("stty", "-echo").inheritIO().start().waitFor();
    System.err.print(prompt + ": ");
    byte[] typed = line();
    new ProcessBuilder("stty", "echo").inheritIO().start().waitFor();
    Runtime.getRuntime().removeShutdownHook(restore);
    System.err.println();
    return typed;
  }

  /** A secret from a hidden prompt, or all of standard input. */
  public static byte[] secret(String prompt) throws IOException, InterruptedException {
    return isInteractive() ? hiddenLine(prompt) : System.in.readNBytes(MAX_SECRET_BYTES + 1);
  }

  private static byte[] line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = System.in.read();
        next >= 0 && next != '\n' && line.size() <= MAX_SECRET_BYTES;
        next = System.in.read()) {
      line.write(next);
    }
    return line.toByteArray();
  }

  private static String cell(Json value) {
    return value.is(Json.Type.ARRAY)
        ? value.items().stream().map(Terminal::cell).collect(joining(", "))
        : value.isPresent() ? Text.oneLine(value.asString(value.toString()), 400) : "";
  }
}
