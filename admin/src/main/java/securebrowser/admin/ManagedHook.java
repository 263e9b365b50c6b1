package securebrowser.admin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import securebrowser.common.Arguments;
import securebrowser.config.Layout;
import securebrowser.console.Edits;
import securebrowser.console.HookSettings;
import securebrowser.console.Host;

/**
 * {@code connect claude --managed}: the guard hook, in Claude Code's settings for the whole
 * machine.
 */
@Command(name = "connect")
public final class ManagedHook implements Callable<Integer> {
  public static final Path FILE =
      Path.of("/etc/claude-code/managed-settings.d/secure-browser.json");

  @CommandLine.Unmatched private List<String> words = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    boolean remove = words.remove("--remove");
    boolean dryRun = words.remove("--dry-run");
    if (words.stream().anyMatch(word -> word.startsWith("--host"))) {
      throw new Arguments.Wrong("--managed installs only the hook; give --host without it");
    }
    if (!words.remove("--managed") || !words.equals(List.of("claude"))) {
      throw new Arguments.Wrong(
          "--managed is for claude only, and for the whole machine; it takes only --dry-run and --remove");
    }
    Host.requireRoot();
    edits(Host.layout(), !remove).apply(dryRun);
    if (!remove && !dryRun) {
      System.out.println("Restart claude to load it.");
    }
    return 0;
  }

  public static Edits edits(Layout layout, boolean wanted) {
    HookSettings settings = HookSettings.of("claude", FILE);
    String shipped = Edits.read(layout.install().resolve("claude/settings.hooks.json"));
    Edits edits = new Edits(FILE.resolveSibling(""));
    edits.change(
        FILE,
        text ->
            wanted
                ? settings.withGuard(text, HookSettings.guardFor("claude", shipped))
                : settings.withoutGuard(text));
    return edits;
  }
}
