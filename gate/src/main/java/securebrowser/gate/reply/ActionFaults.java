package securebrowser.gate.reply;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.gate.browser.PageReport;
import securebrowser.gate.mask.Masker;

/**
 * Says where an action has not left its control as was asked. The driver's outcomes.js sends a word
 * and never the field's text, which may be a secret.
 */
final class ActionFaults {
  private static final Pattern FAULT = Pattern.compile("([a-z_]+)(?: (\\d{1,6}))?");

  private static final Map<String, String> SENTENCES =
      Map.ofEntries(
          entry("empty", "The field does not hold the text: it is empty now."),
          entry(
              "unchanged",
              "The field does not hold the text as given: it holds what it held before."),
          entry("cut", "The field does not hold all of the text: it has kept only the start."),
          entry(
              "altered",
              "The field does not hold the text as given: the page has formatted or changed it."),
          entry(
              "partly_shown",
              "The field shows only a part of the text. An editor may draw just the lines in view, so whether it holds the rest is not known."),
          entry(
              "not_pasted",
              "The page took the paste, and the field does not show that text as given."),
          entry("unticked", "The box is not ticked: the page took the tick away again."),
          entry("ticked", "The box is ticked: the page put the tick back."),
          entry("not_chosen", "The option was clicked, and the list does not show it as chosen."),
          entry(
              "paste_ignored", "The page took the paste, and the field holds what it held before."),
          entry(
              "unchecked",
              "The page was too busy to be checked, so whether the action had its effect is not known."));

  private ActionFaults() {}

  static List<String> in(PageReport seen, Masker masker) {
    return seen.events().stream()
        .filter(event -> event.kind().equals("fault"))
        .flatMap(event -> event.value().stream())
        .map(value -> FAULT.matcher(masker.text(value)))
        .filter(fault -> fault.matches() && SENTENCES.containsKey(fault.group(1)))
        .map(fault -> placeOf(fault) + SENTENCES.get(fault.group(1)))
        .toList();
  }

  private static String placeOf(Matcher fault) {
    return fault.group(2) == null ? "" : "Field " + (Integer.parseInt(fault.group(2)) + 1) + ". ";
  }
}
