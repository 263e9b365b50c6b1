package securebrowser.gate.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.config.UserJson;
import securebrowser.config.browser.Profile;
import securebrowser.mcp.table.Tool;

/** Which rows of {@link Tool}, the table of what is allowed, a profile gets. */
public final class ToolPolicy {
  private ToolPolicy() {}

  /** The profile's tools, by name. A name in its lists that can never be allowed is an error. */
  public static Map<String, Tool> of(Profile profile) {
    Map<String, Tool> allowed = new LinkedHashMap<>();
    for (Tool tool : Tool.values()) {
      String name = tool.toString();
      if (tool.mode == Tool.Mode.EXTRA
          ? profile.name().isAnonymous() && profile.extraTools().contains(name)
          : profile.tools().map(names -> names.contains(name)).orElse(true)) {
        allowed.put(name, tool);
      }
    }
    for (List<String> names : List.of(profile.tools().orElse(List.of()), profile.extraTools())) {
      for (String name : names) {
        if (!allowed.containsKey(name) && !name.equals("secure_run")) {
          List<String> known = Stream.of(Tool.values()).map(Tool::toString).toList();
          throw new Failure(
              "the profile %s names the tool %s, which it cannot have; %s"
                  .formatted(
                      profile.name(),
                      Text.quote(name),
                      known.contains(name)
                          ? "it belongs in extra_tools of profiles.d/anonymous.json"
                          : "the nearest known tool is " + UserJson.nearest(name, known)));
        }
      }
    }
    return allowed;
  }
}
