package securebrowser.cli.connect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import securebrowser.cli.system.Host;
import securebrowser.cli.system.JsonText;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.settings.Layout;
import securebrowser.trees.Trees;

/** Registers the server, the hook, the skill and the instructions. It approves no tool. */
@Command(
    name = "connect",
    description =
        "Register the secure browser with an agent: claude, codex, cursor, gemini or vscode.")
public final class ConnectCommand implements Callable<Integer> {
  static final Path MANAGED = Path.of("/etc/claude-code/managed-settings.d/secure-browser.json");

  private static final String BEGIN = "<!-- secure-browser -->\n";
  private static final String END = "<!-- /secure-browser -->\n";

  @Parameters(paramLabel = "CLIENT")
  private String name = "";

  @Option(
      names = "--project",
      arity = "0..1",
      paramLabel = "DIR",
      fallbackValue = ".",
      description = "For one project only; by default the current directory.")
  private Optional<Path> project = Optional.empty();

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "The profile that the agent gets.")
  private Optional<ProfileName> profile = Optional.empty();

  @Option(
      names = "--flows",
      description = "Register secure-browser mcp, which adds the flow tools.")
  private boolean flows;

  @Option(
      names = "--managed",
      description = "With sudo, for claude: install only the hook, where the agent cannot edit it.")
  private boolean managed;

  @Option(names = "--dry-run", description = "Show what would change.")
  private boolean dryRun;

  @Option(names = "--remove", description = "Undo the registration.")
  private boolean remove;

  @Override
  public Integer call() throws IOException {
    Layout layout = Host.layout();
    Client client = Client.of(name, project.map(path -> path.toAbsolutePath().normalize()));
    Edits edits = new Edits();
    if (managed) {
      if (!name.equals("claude") || project.isPresent()) {
        throw new Arguments.Wrong("--managed is for claude only, and for the whole machine");
      }
      Host.requireRoot();
      edits.change(MANAGED, text -> hook(MANAGED, text, layout));
    } else if (Host.sudoer().isPresent()) {
      throw new Failure(
          "run this without sudo, as the user who runs the agent; only --managed needs root");
    } else if (project.filter(path -> !Files.isDirectory(path)).isPresent()) {
      throw new Arguments.Wrong("--project names no directory; check the path");
    } else {
      edits.change(client.servers(), text -> server(client, text, command(layout)));
      client.hooks().ifPresent(file -> edits.change(file, text -> hook(file, text, layout)));
      client
          .skills()
          .ifPresent(
              skills ->
                  edits.change(
                      skills.resolve("secure-browser/SKILL.md"),
                      text -> remove ? "" : shipped(layout, "skills/secure-browser/SKILL.md")));
      client
          .instructions()
          .ifPresent(file -> edits.change(file, text -> instructions(text, layout)));
    }
    edits.apply(dryRun);
    if (!remove && !dryRun) {
      System.out.println(
          "Restart "
              + name
              + " to load it."
              + (name.equals("codex")
                  ? " Codex skips the guard hook until you trust it in /hooks."
                  : ""));
    }
    return 0;
  }

  private List<String> command(Layout layout) {
    List<String> command =
        new ArrayList<>(
            flows
                ? List.of(layout.launcher("secure-browser").toString(), "mcp")
                : List.of(
                    "sudo",
                    "-n",
                    "-u",
                    layout.agentUser(),
                    layout.launcher("mcp-server").toString()));
    profile.ifPresent(chosen -> command.addAll(List.of("--profile", chosen.value())));
    return command;
  }

  private String server(Client client, String text, List<String> command) {
    if (client.usesToml()) {
      return remove ? TomlServers.without(text) : TomlServers.with(text, command);
    }
    JsonText file = new JsonText(client.servers(), text);
    List<String> path = List.of(client.serversKey(), Client.SERVER);
    if (remove) {
      return file.without(path);
    }
    ObjectNode entry = file.get(path) instanceof ObjectNode old ? old.deepCopy() : Trees.object();
    entry.remove("url");
    entry
        .put("command", command.get(0))
        .set("args", Trees.strings(command.subList(1, command.size())));
    return file.with(path, name.matches("claude|vscode") ? entry.put("type", "stdio") : entry);
  }

  private String hook(Path path, String text, Layout layout) {
    HookSettings settings = new HookSettings(path, text);
    return remove
        ? settings.withoutGuard()
        : settings.withGuard(HookSettings.guardFor(name, shipped(layout, "settings.hooks.json")));
  }

  private String instructions(String text, Layout layout) {
    String block = remove ? "" : BEGIN + shipped(layout, "CLAUDE.md.snippet") + END;
    Matcher old =
        Pattern.compile("(?s)(\\R?)" + BEGIN.strip() + ".*?" + END.strip() + "\\R?").matcher(text);
    if (old.find()) {
      return text.substring(0, old.start())
          + (remove ? "" : old.group(1) + block)
          + text.substring(old.end());
    }
    return remove ? text : text + (text.isEmpty() ? "" : "\n") + block;
  }

  private static String shipped(Layout layout, String file) {
    return Edits.read(layout.install().resolve("claude/" + file));
  }
}
