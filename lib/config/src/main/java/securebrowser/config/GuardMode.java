package securebrowser.config;

import java.nio.file.Path;
import java.util.Locale;
import securebrowser.common.Failure;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;

/** The content of {@code hooks/mode}. */
public enum GuardMode {
  OFF,
  WARN,
  ENFORCE;

  public static GuardMode of(Layout layout) {
    Path file = layout.install().resolve("hooks/mode");
    String word =
        TrustedFiles.read(file)
            .map(UserText::decode)
            .orElse("")
            .replaceAll("(#|//).*|[\\s\\h\"']", "")
            .toUpperCase(Locale.ROOT);
    try {
      return word.isEmpty() ? GuardMode.WARN : GuardMode.valueOf(word);
    } catch (IllegalArgumentException e) {
      throw new Failure(
          file + " must hold warn, enforce or off; run: sudo secure-browser guard MODE");
    }
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
