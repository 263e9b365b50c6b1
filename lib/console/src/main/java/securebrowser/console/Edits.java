package securebrowser.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import securebrowser.common.SafeFiles;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;

/** Changes to a user's files, worked out in full before the first is written. */
public final class Edits {
  private static final int MAX_BYTES = 64 << 20;

  private final Path base;
  private final Map<Path, String> before = new HashMap<>();
  private final Map<Path, String> after = new LinkedHashMap<>();

  /** Directories below {@code base} that a removal leaves empty go too. */
  public Edits(Path base) {
    this.base = base;
  }

  public static String read(Path file) {
    return Files.exists(file)
        ? UserText.decode(
            SafeFiles.orFail("read " + file, () -> TrustedFiles.readCapped(file, MAX_BYTES)))
        : "";
  }

  /** An empty text stands for no file. */
  public void change(Path file, UnaryOperator<String> edit) {
    after.put(
        file, edit.apply(after.getOrDefault(file, before.computeIfAbsent(file, Edits::read))));
  }

  public boolean changeNothing() {
    return after.equals(before);
  }

  public void apply(boolean dryRun) throws IOException {
    after.entrySet().removeIf(edit -> edit.getValue().equals(before.get(edit.getKey())));
    for (Map.Entry<Path, String> edit : after.entrySet()) {
      Path file = edit.getKey();
      String verb = edit.getValue().isEmpty() ? "remove" : Files.exists(file) ? "update" : "create";
      if (!dryRun) {
        write(file, edit.getValue());
      }
      System.out.println((dryRun ? "would " + verb : verb + "d") + " " + file);
    }
    if (after.isEmpty()) {
      System.out.println("Nothing to change.");
    }
  }

  private void write(Path file, String text) throws IOException {
    if (text.isEmpty() && !Files.isSymbolicLink(file)) {
      Files.delete(file);
      prune(file.getParent());
    } else if (Files.exists(file)) {
      // Through a link, since people keep such files in a repository of their own.
      SafeFiles.replace(
          file.toRealPath(),
          text.getBytes(UTF_8),
          PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    } else {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      SafeFiles.replace(
          file,
          text.getBytes(UTF_8),
          file.endsWith(".claude.json") ? SafeFiles.PRIVATE : SafeFiles.PUBLIC);
    }
  }

  private void prune(@Nullable Path directory) {
    if (directory != null
        && directory.startsWith(base)
        && !directory.equals(base)
        && !Files.isSymbolicLink(directory)
        && directory.toFile().delete()) {
      prune(directory.getParent());
    }
  }
}
