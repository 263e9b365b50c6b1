package securebrowser.gate.policy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.config.UserJson;
import securebrowser.config.browser.Profile;

/** The one table of what is allowed. A tool or an argument that is not in it does not exist. */
public final class ToolPolicy {
  /** How a tool runs. */
  public enum Mode {
    /** It can change the page, so the reply waits and shows what changed. */
    ACTS,
    READS,
    /** It needs no browser. */
    ASIDE,
    /** It would expose a login, so only the anonymous profile can name it. */
    EXTRA
  }

  /** One allowed tool. */
  public record Rule(String name, Mode mode, Map<String, ArgumentKind> arguments) {}

  // A tool, its mode, and its arguments. One that is not plain has its kind after a colon.
  static final String TABLE =
      """
      browser_navigate              acts  url:url
      browser_navigate_back         acts
      browser_click                 acts  element target doubleClick button modifiers
      browser_type                  acts  element target text submit slowly
      browser_fill_form             acts  fields
      browser_select_option         acts  element target values
      browser_press_key             acts  key
      browser_hover                 acts  element target
      browser_drag                  acts  startElement startTarget endElement endTarget
      browser_drop                  acts  element target paths:path data
      browser_mouse_click_xy        acts  x y button clickCount delay
      browser_mouse_move_xy         acts  x y
      browser_mouse_drag_xy         acts  startX startY endX endY
      browser_mouse_down            acts  button
      browser_mouse_up              acts  button
      browser_mouse_wheel           acts  deltaX deltaY
      browser_file_upload           acts  paths:path
      browser_handle_dialog         acts  accept promptText
      browser_wait_for              acts  time text textGone
      browser_tabs                  acts  action index url:url isolatedContext
      browser_resize                acts  width height
      browser_emulate_media         acts  colorScheme reducedMotion forcedColors contrast media
      browser_evaluate              acts  element target function:script filename:output
      browser_snapshot              reads target filename:output depth boxes interactive compact
      browser_find                  reads text regex maxResults filename:output
      browser_take_screenshot       reads element target type filename:product fullPage scale
      browser_pdf_save              reads filename:product
      browser_console_messages      reads level all filename:output
      browser_network_requests      reads static filter filename:output
      browser_network_request       reads index part filename:output
      browser_close                 aside
      secure_act                    acts  action target text x y paths:path state timeout
      secure_read                   reads what target name fields
      secure_fill                   acts  target name
      secure_capture                reads target filename:output
      secure_sites                  aside
      secure_login                  aside site
      browser_start_tracing         extra
      browser_stop_tracing          extra
      browser_start_video           extra filename:product size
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
      browser_storage_state         extra filename:product
      browser_set_storage_state     extra filename:path
      """;

  static final Map<String, Rule> RULES = parse();

  private ToolPolicy() {}

  /** The profile's tools, by name. A name in its lists that can never be allowed is an error. */
  public static Map<String, Rule> of(Profile profile) {
    Map<String, Rule> allowed = new LinkedHashMap<>();
    for (Rule rule : RULES.values()) {
      if (rule.mode() == Mode.EXTRA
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
      Map<String, ArgumentKind> arguments = new LinkedHashMap<>();
      for (String argument : words.subList(2, words.size())) {
        String[] parts = (argument + ":plain").split(":", -1);
        arguments.put(parts[0], ArgumentKind.valueOf(parts[1].toUpperCase(Locale.ROOT)));
      }
      Mode mode = Mode.valueOf(words.get(1).toUpperCase(Locale.ROOT));
      rules.put(words.get(0), new Rule(words.get(0), mode, arguments));
    }
    return rules;
  }
}
