package securebrowser.gate.policy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.browser.Profile;
import securebrowser.common.json.UserJson;

/** The one table of what is allowed. A tool or an argument that is not in it does not exist. */
public final class ToolPolicy {
  /**
   * One allowed tool.
   *
   * @param acts whether it can change the page, so that the reply waits and shows what changed
   * @param extra whether it would expose a login, so that only the anonymous profile can name it
   */
  public record Rule(String name, boolean acts, boolean extra, List<String> arguments) {}

  static final String TABLE =
      """
      browser_navigate              acts  url
      browser_navigate_back         acts
      browser_click                 acts  element target doubleClick button modifiers
      browser_type                  acts  element target text submit slowly
      browser_fill_form             acts  fields
      browser_select_option         acts  element target values
      browser_press_key             acts  key
      browser_hover                 acts  element target
      browser_drag                  acts  startElement startTarget endElement endTarget
      browser_drop                  acts  element target paths data
      browser_file_upload           acts  paths
      browser_handle_dialog         acts  accept promptText
      browser_wait_for              acts  time text textGone
      browser_tabs                  acts  action index url isolatedContext
      browser_resize                acts  width height
      browser_emulate_media         acts  colorScheme reducedMotion forcedColors contrast media
      browser_evaluate              acts  element target function filename
      browser_snapshot              reads target filename depth boxes interactive compact
      browser_find                  reads text regex maxResults filename
      browser_take_screenshot       reads element target type filename fullPage scale
      browser_pdf_save              reads filename
      browser_console_messages      reads level all filename
      browser_network_requests      reads static filter filename
      browser_network_request       reads index part filename
      browser_close                 reads
      secure_act                    acts  action target text x y paths state timeout
      secure_read                   reads what target name fields
      secure_capture                reads target filename
      secure_sites                  reads
      secure_login                  reads site
      browser_start_tracing         extra
      browser_stop_tracing          extra
      browser_start_video           extra filename size
      browser_stop_video            extra
      browser_route                 extra pattern status body contentType headers removeHeaders
      browser_route_list            extra
      browser_unroute               extra pattern
      browser_cookie_list           extra domain path
      browser_cookie_get            extra name
      browser_cookie_set            extra name value domain path expires httpOnly secure sameSite
      browser_cookie_delete         extra name
      browser_cookie_clear          extra
      browser_localstorage_list     extra
      browser_localstorage_get      extra key
      browser_localstorage_set      extra key value
      browser_localstorage_delete   extra key
      browser_localstorage_clear    extra
      browser_sessionstorage_list   extra
      browser_sessionstorage_get    extra key
      browser_sessionstorage_set    extra key value
      browser_sessionstorage_delete extra key
      browser_sessionstorage_clear  extra
      browser_storage_state         extra filename
      browser_set_storage_state     extra filename
      """;

  static final Map<String, Rule> RULES = parse();

  private ToolPolicy() {}

  /** The profile's tools, by name. A name in its lists that can never be allowed is an error. */
  public static Map<String, Rule> of(Profile profile) {
    Map<String, Rule> allowed = new LinkedHashMap<>();
    for (Rule rule : RULES.values()) {
      if (rule.extra()
          ? profile.name().isAnonymous() && profile.extraTools().contains(rule.name())
          : profile.tools().map(names -> names.contains(rule.name())).orElse(true)) {
        allowed.put(rule.name(), rule);
      }
    }
    for (List<String> names : List.of(profile.tools().orElse(List.of()), profile.extraTools())) {
      for (String name : names) {
        if (!allowed.containsKey(name) && !name.equals("secure_run")) {
          throw new Failure(
              "the profile %s names the tool %s, which it cannot have; %s"
                  .formatted(
                      profile.name(),
                      Text.quote(name),
                      RULES.containsKey(name)
                          ? "it belongs in extra_tools of profiles.d/anonymous.json"
                          : "the nearest known tool is " + UserJson.nearest(name, RULES.keySet())));
        }
      }
    }
    return allowed;
  }

  private static Map<String, Rule> parse() {
    Map<String, Rule> rules = new LinkedHashMap<>();
    for (String line : TABLE.strip().split("\n", -1)) {
      List<String> words = new ArrayList<>(List.of(line.split(" ", -1)));
      words.removeIf(String::isEmpty);
      rules.put(
          words.get(0),
          new Rule(
              words.get(0),
              words.get(1).equals("acts"),
              words.get(1).equals("extra"),
              words.subList(2, words.size())));
    }
    return rules;
  }
}
