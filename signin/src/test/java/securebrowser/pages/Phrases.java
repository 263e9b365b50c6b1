package securebrowser.pages;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the entries of the word lists, which may be patterns, into texts that they match. */
final class Phrases {
  /** Each is applied until it changes nothing, in this order. */
  private static final List<List<String>> SIMPLIFICATIONS =
      List.of(
          List.of("\\\\b|(?<!\\[)\\^|\\$", ""),
          List.of("\\\\W\\*|\\\\[sw]\\*|\\.\\*", ""),
          List.of("(\\[\\^[^]]*]|\\.)\\{\\d+,\\d+}", " "),
          List.of("\\\\[Sw]\\+?", "x"),
          List.of("\\\\d\\+?", "2"),
          List.of("\\\\[sW]\\+?", " "),
          List.of("\\[([^]])[^]]*]", "$1"),
          List.of(
              "\\((?!\\?)([^()|]*)(\\|[^()]*)?\\)(\\?|\\*|\\{\\d+,\\d+})?|\\(\\?[^()]*\\)", "$1"),
          List.of("(?<!\\\\)[?+*]", ""),
          List.of("\\\\", ""));

  private Phrases() {}

  /** A text for each entry of each list. */
  static List<String> all() {
    return WordList.ENTRIES.keySet().stream()
        .sorted()
        .flatMap(list -> of(list).stream())
        .distinct()
        .toList();
  }

  /** One of those that the same lists find, since the judge knows a text by nothing else. */
  static List<String> oneOfEachKind() {
    List<WordList> lists = WordList.ENTRIES.keySet().stream().map(WordList::new).toList();
    Set<List<Boolean>> kinds = new HashSet<>();
    return all().stream()
        .filter(text -> kinds.add(lists.stream().map(list -> list.in(text)).toList()))
        .toList();
  }

  static List<String> of(String list) {
    return WordList.ENTRIES.getOrDefault(list, List.of()).stream()
        .map(Phrases::exampleOf)
        .distinct()
        .toList();
  }

  private static String exampleOf(String entry) {
    String text = entry;
    for (List<String> rule : SIMPLIFICATIONS) {
      for (String before = ""; !before.equals(text); ) {
        before = text;
        text = text.replaceAll(rule.get(0), rule.get(1));
      }
    }
    return text;
  }
}
