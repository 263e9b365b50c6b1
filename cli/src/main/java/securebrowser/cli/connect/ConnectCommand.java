package securebrowser.cli.connect;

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
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.common.config.Layout;
import securebrowser.common.json.Json;

/** Registers the server, the hook, the skill and the instructions. It approves no tool. */
@Command(
    name = "connect",
    description =
        "Register the secure browser with an agent: claude, codex, cursor, gemini or vscode.")
public final class ConnectCommand implements Callable<Integer> {
  static final Path MANAGED = Path.of("/etc/claude-code/managed-settings.d/secure-browser.json");
  static final String HOOK = "/hooks/guard-playwright";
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
    Json entry =
        file.get(path)
            .copy()
            .remove("url")
            .put("command", command.get(0))
            .put("args", Json.strings(command.subList(1, command.size())));
    return file.with(
        path,
        remove ? Json.MISSING : name.matches("claude|vscode") ? entry.put("type", "stdio") : entry);
  }

  private String hook(Path path, String text, Layout layout) {
    JsonText file = new JsonText(path, text);
    List<String> key = List.of("hooks", "PreToolUse");
    Json ours =
        Json.parse(shipped(layout, "settings.hooks.json")).get("hooks").get("PreToolUse").get(0);
    if (name.equals("codex")) {
      // Its matchers have no look-ahead, and its schema no onFailure.
      ours.put("matcher", "^(Bash$|mcp__)").get("hooks").get(0).remove("onFailure");
    }
    if (file.get(key).isPresent() && !file.get(key).is(Json.Type.ARRAY)) {
      throw new Failure(path + ": hooks.PreToolUse is no list; correct it, then try again");
    }
    if (!remove && file.get(key).items().contains(ours)) {
      return text;
    }
    Json groups = Json.array();
    for (Json group : file.get(key).items()) {
      List<Json> others =
          group.get("hooks").items().stream()
              .filter(hook -> !hook.get("command").asString("").endsWith(HOOK))
              .toList();
      if (others.size() == group.get("hooks").items().size()) {
        groups.add(group);
      } else if (!others.isEmpty()) {
        groups.add(group.copy().put("hooks", Json.array(others)));
      }
    }
    return file.with(
        key, !remove ? groups.add(ours) : groups.items().isEmpty() ? Json.MISSING : groups);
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
