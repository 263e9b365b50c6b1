package securebrowser.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import securebrowser.console.Programs;

/** What commands ask of a person. */
public final class Prompts {
  private static final int MAX_SECRET_BYTES = 64 << 10;

  private Prompts() {}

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
    Thread restore = new Thread(() -> Programs.output("sh", "-c", "stty echo </dev/tty"));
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
}
