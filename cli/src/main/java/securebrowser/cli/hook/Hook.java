package securebrowser.cli.hook;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;
import securebrowser.settings.Layout;
import securebrowser.trees.Trees;

/** Warns of, or denies, a call to any browser but ours. No objection is silence. */
public final class Hook {
  /** The content of {@code hooks/mode}. */
  public enum Mode {
    OFF,
    WARN,
    ENFORCE
  }

  private static final int MAX_INPUT_BYTES = 64 << 20;
  private static final long MAX_LOG_BYTES = 8 << 20;
  // Codex writes a dash in a server's name as an underscore.
  private static final String OWN = "mcp__playwright[-_]secure__(?!.*__)[a-z].*";

  private Hook() {}

  /**
   * A status other than 0 leaves the decision to the launcher, which blocks the call in enforce
   * mode.
   */
  public static int run() {
    try {
      Layout layout = Layout.installed();
      Mode mode = mode(layout);
      JsonNode call = Trees.parse(System.in.readNBytes(MAX_INPUT_BYTES));
      Optional<String> browser = mode == Mode.OFF ? Optional.empty() : browserIn(call, layout);
      if (browser.isPresent() && GuardRoots.cover(call.path("cwd").asText(""), layout)) {
        log(layout, mode, browser.get(), call);
        if (mode == Mode.ENFORCE) {
          System.out.println(denial(browser.get()));
        }
      }
      return 0;
    } catch (IOException | RuntimeException e) {
      System.err.println("secure-browser guard: " + Failure.describe(e));
      return 1;
    }
  }

  public static Mode mode(Layout layout) {
    Path file = layout.install().resolve("hooks/mode");
    String word =
        TrustedFiles.read(file)
            .map(UserText::decode)
            .orElse("")
            .replaceAll("(#|//).*|[\\s\\h\"']", "")
            .toUpperCase(Locale.ROOT);
    try {
      return word.isEmpty() ? Mode.WARN : Mode.valueOf(word);
    } catch (IllegalArgumentException e) {
      throw new Failure(
          file + " must hold warn, enforce or off; run: sudo secure-browser guard MODE");
    }
  }

  /** Whether a tool's name, as a client spells it, is that of another browser. */
  public static boolean isOtherBrowser(String tool, Layout layout) {
    String patterns =
        UserText.decode(
            TrustedFiles.read(layout.install().resolve("hooks/browser-tools"))
                .orElseThrow(() -> new Failure("hooks/browser-tools is missing; install again")));
    return !tool.matches(OWN)
        && Pattern.compile(patterns.strip().replace('\n', '|'), Pattern.CASE_INSENSITIVE)
            .matcher(tool)
            .find();
  }

  private static Optional<String> browserIn(JsonNode call, Layout layout) {
    String tool = text(call.path("tool_name"));
    if (!tool.equals("Bash")) {
      return Optional.of(tool).filter(name -> isOtherBrowser(name, layout));
    }
    JsonNode command = call.path("tool_input").path("command");
    return ShellLine.browserIn(
        command.isArray()
            ? command.valueStream().map(Hook::text).collect(joining(" "))
            : text(command));
  }

  // A call that cannot be read must not pass for a harmless one.
  private static String text(JsonNode value) {
    if (!value.isTextual()) {
      throw new Failure(
          "expected string but found " + value.getNodeType().name().toLowerCase(Locale.ROOT));
    }
    return value.asText();
  }

  // Names only: a command line can hold a secret.
  private static void log(Layout layout, Mode mode, String browser, JsonNode call) {
    Path file = layout.install().resolve("hooks/guard.log");
    String line =
        FileTime.fromMillis(System.currentTimeMillis())
            + " "
            + mode.name().toLowerCase(Locale.ROOT)
            + " "
            + Text.oneLine(browser + " in " + call.path("cwd").asText("?"), 400)
            + "\n";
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

  private static String denial(String browser) {
    ObjectNode denial = Trees.object();
    denial
        .putObject("hookSpecificOutput")
        .put("hookEventName", "PreToolUse")
        .put("permissionDecision", "deny")
        .put(
            "permissionDecisionReason",
            Text.oneLine(browser, 200)
                + " is an unprotected browser. Use the MCP server playwright-secure (mcp__playwright-secure__*), or the secure-browser command, which takes the same words as agent-browser: secure-browser open URL");
    return Trees.text(denial);
  }
}
