package securebrowser.signin.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Origin;

/** A request's Cookie header. It gives only names and values, so they go to one host alone. */
final class CookieHeader {
  private static final Pattern BARE = Pattern.compile("[^\\s:=;\"']++=.*", Pattern.DOTALL);

  private CookieHeader() {}

  /** The header among others, alone, or without its name. Empty if the text is none of those. */
  static List<ExportedCookie> read(String text, Origin site) {
    List<String> lines =
        text.lines()
            .map(line -> line.strip().replaceFirst("^([\"'])(.*)\\1$", "$2"))
            .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("//"))
            .toList();
    boolean elsewhere =
        valuesOf("host|:authority", lines).stream()
            .anyMatch(host -> !ExportedCookie.domain(host, false).equals(site.host()));
    if (elsewhere) {
      throw forAnotherHost(site);
    }
    boolean bare = lines.stream().allMatch(BARE.asMatchPredicate());
    return cookies(bare ? lines : valuesOf("cookie", lines), site);
  }

  /** The values of a header. A copy from a table has each on the line below its name. */
  static List<String> valuesOf(String name, List<String> lines) {
    Pattern start = Pattern.compile("(?i)^(" + name + ")\\h*(:\\h*|\\t|$)");
    List<String> values = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      if (start.matcher(lines.get(at)).lookingAt()) {
        String beside = start.matcher(lines.get(at)).replaceFirst("");
        values.add(beside.isEmpty() && at + 1 < lines.size() ? lines.get(at + 1) : beside);
      }
    }
    return values;
  }

  static List<ExportedCookie> cookies(List<String> headers, Origin site) {
    Map<String, ExportedCookie> byName = new LinkedHashMap<>();
    for (String pair : String.join(";", headers).split(";", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        // Of two with one name, a browser sends the more specific first.
        byName.computeIfAbsent(parts[0].strip(), name -> cookie(name, parts[1].strip(), site));
      }
    }
    return List.copyOf(byName.values());
  }

  static Failure forAnotherHost(Origin site) {
    return new Failure("it is a request to another host; copy one that went to " + site);
  }

  private static ExportedCookie cookie(String name, String value, Origin site) {
    boolean secure = site.scheme().equals("https");
    return new ExportedCookie(
        name,
        value,
        site.host(),
        "/",
        Optional.empty(),
        secure,
        Optional.empty(),
        "",
        Optional.empty());
  }
}
