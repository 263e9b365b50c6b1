package securebrowser.cli.hook;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;
import securebrowser.config.GuardMode;
import securebrowser.config.Layout;
import securebrowser.config.json.Trees;

/** Warns of, or denies, a call to any browser but ours. Otherwise it prints nothing. */
public final class Hook {
  private static final int MAX_INPUT_BYTES = 64 << 20;
  private static final long MAX_LOG_BYTES = 8 << 20;
  // Codex writes the dash as an underscore. Gemini and VS Code join the parts with one underscore,
  // and VS Code cuts the server's name to 13 characters, and numbers a second of that name.
  private static final String OUR_TOOLS =
      "mcp__playwright[-_]secure__(?!.*__)[A-Za-z0-9].*|mcp_playwright-(secure|se\\d*|s\\d+)_.+";
  private static final String ADVICE =
      " is an unprotected browser. Use the tools of the MCP server playwright-secure, or the"
          + " secure-browser command, which takes the same words as agent-browser: secure-browser open URL";

  private Hook() {}

  /**
   * A status other than 0 leaves the decision to the launcher, which blocks the call in enforce
   * mode.
   */
  public static int run() {
    try {
      Layout layout = Layout.installed();
      GuardMode mode = GuardMode.of(layout);
      HookCall call = new HookCall(Trees.parse(System.in.readNBytes(MAX_INPUT_BYTES)));
      Optional<String> browser = mode == GuardMode.OFF ? Optional.empty() : browserIn(call, layout);
      if (browser.isPresent() && GuardRoots.cover(call.directories(), layout)) {
        log(layout, mode, browser.get(), call);
        if (mode == GuardMode.ENFORCE) {
          System.out.println(Trees.text(call.denial(Text.oneLine(browser.get(), 200) + ADVICE)));
        }
      }
      return 0;
    } catch (IOException | RuntimeException e) {
      System.err.println("secure-browser guard: " + Failure.describe(e));
      return 1;
    }
  }

  /** Whether a tool's name, as a client spells it, is that of another browser. */
  public static boolean isOtherBrowser(String tool, Layout layout) {
    String patterns =
        UserText.decode(
            TrustedFiles.read(layout.install().resolve("hooks/browser-tools"))
                .orElseThrow(() -> new Failure("hooks/browser-tools is missing; install again")));
    return !tool.matches(OUR_TOOLS)
        && Pattern.compile(patterns.strip().replace('\n', '|'), Pattern.CASE_INSENSITIVE)
            .matcher(tool)
            .find();
  }

  private static Optional<String> browserIn(HookCall call, Layout layout) {
    Optional<String> line = call.shellLine();
    if (line.isPresent()) {
      return ShellLine.browserIn(line.get());
    }
    return Optional.of(call.tool())
        .filter(tool -> !startsOurs(call.serverCommand(), layout) && isOtherBrowser(tool, layout));
  }

  // In place of the command, Cursor's editor may give the server's name.
  private static boolean startsOurs(String command, Layout layout) {
    return command.strip().equals("playwright-secure")
        || command.contains(layout.launcher("mcp-server").toString())
        || command.contains(layout.launcher("secure-browser") + " mcp");
  }

  // Names only: a command line can hold a secret.
  private static void log(Layout layout, GuardMode mode, String browser, HookCall call) {
    Path file = layout.install().resolve("hooks/guard.log");
    FileTime now = FileTime.fromMillis(System.currentTimeMillis());
    String directory = call.directories().stream().findFirst().orElse("?");
    String line =
        now + " " + mode.word() + " " + Text.oneLine(browser + " in " + directory, 400) + "\n";
    try {
      Files.writeString(
          file,
          line,
          Files.size(file) < MAX_LOG_BYTES
              ? StandardOpenOption.APPEND
              : StandardOpenOption.TRUNCATE_EXISTING);
    } catch (IOException notACaller) {
      // The decision does not depend on the log.
    }
  }
}
