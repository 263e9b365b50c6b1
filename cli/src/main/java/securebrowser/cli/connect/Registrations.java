package securebrowser.cli.connect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import securebrowser.cli.hook.Hook;
import securebrowser.cli.system.JsonText;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.settings.Layout;
import securebrowser.trees.Trees;

/** For {@code status}: which clients have the secure browser, and which have another beside it. */
public final class Registrations {
  /** Takes one line of the status. */
  public interface Lines {
    void add(String part, String state, String detail);
  }

  private Registrations() {}

  public static void report(Layout layout, Lines lines) {
    boolean any = false;
    for (String name : Client.NAMES) {
      for (Path file :
          new LinkedHashSet<>(
              List.of(
                  Client.of(name, Optional.empty()).servers(),
                  Client.of(name, Optional.of(here())).servers()))) {
        try {
          for (Map.Entry<String, String> server :
              serversIn(Client.of(name, Optional.empty()), file).entrySet()) {
            any |=
                judge(
                    server.getKey(),
                    server.getValue(),
                    layout,
                    (state, detail) -> lines.add(name, state, detail + " in " + file));
          }
        } catch (Failure e) {
          lines.add(name, "warning", Failure.describe(e));
        }
      }
    }
    if (!any) {
      lines.add(
          "clients",
          "missing",
          "as the agent's user, run: secure-browser connect claude (or codex, cursor, gemini, vscode)");
    }
    if (Files.exists(ConnectCommand.MANAGED)) {
      lines.add("claude", "ok", "the guard hook is managed in " + ConnectCommand.MANAGED);
    }
  }

  /** Returns whether the server is ours. */
  private static boolean judge(
      String name, String definition, Layout layout, BiConsumer<String, String> line) {
    boolean ours =
        definition.contains(layout.install() + "/bin/")
            || definition.contains("\"secure-browser\"");
    if (ours) {
      line.accept("ok", name + " is registered");
    } else if (name.equals(Client.SERVER)) {
      line.accept("warning", "another program has taken the name " + name + "; check the entry");
    } else if (Hook.isOtherBrowser("mcp__" + name + "__", layout)
        || definition.matches(
            "(?is).*(playwright|puppeteer|chrome-devtools|agent-browser|browser-?(use|mcp|base)|selenium).*")) {
      line.accept("warning", Text.quote(name) + " is an unprotected browser server; remove it");
    }
    return ours;
  }

  private static Map<String, String> serversIn(Client client, Path file) {
    String text = Edits.read(file);
    Map<String, String> servers =
        client.usesToml() ? TomlServers.split(text) : new LinkedHashMap<>();
    servers.remove("");
    if (!client.usesToml()) {
      JsonText json = new JsonText(file, text);
      // Claude Code keeps a project's local servers in the user's file.
      for (List<String> path :
          List.of(
              List.of(client.serversKey()),
              List.of("projects", here().toString(), client.serversKey()))) {
        json.get(path).forEachEntry((name, entry) -> servers.put(name, Trees.text(entry)));
      }
    }
    return servers;
  }

  private static Path here() {
    return Path.of("").toAbsolutePath();
  }
}
