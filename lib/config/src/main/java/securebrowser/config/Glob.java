package securebrowser.config;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Fixed texts with any text between them. A match never backtracks. */
public record Glob(List<String> parts) {
  public static Glob of(String pattern, String wildcard) {
    return new Glob(List.of(pattern.split(Pattern.quote(wildcard), -1)));
  }

  public Glob map(UnaryOperator<String> change) {
    return new Glob(parts.stream().map(change).toList());
  }

  public boolean matches(String text) {
    String first = parts.get(0);
    if (parts.size() == 1) {
      return text.equals(first);
    }
    if (!text.startsWith(first)) {
      return false;
    }
    int at = first.length();
    for (String part : parts.subList(1, parts.size() - 1)) {
      int found = text.indexOf(part, at);
      if (found < 0) {
        return false;
      }
      at = found + part.length();
    }
    String last = parts.get(parts.size() - 1);
    return text.length() - last.length() >= at && text.endsWith(last);
  }
}
