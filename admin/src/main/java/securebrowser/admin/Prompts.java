package securebrowser.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import securebrowser.common.StandardInput;

/** What commands ask of a person. */
public final class Prompts {
  private static final int MAX_ANSWER_BYTES = 64 << 10;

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
  static boolean confirm(String question) throws IOException {
    System.err.print(question + " [y/N] ");
    return new String(StandardInput.upTo('\n', MAX_ANSWER_BYTES), UTF_8)
        .strip()
        .matches("(?i)y|yes");
  }
}
