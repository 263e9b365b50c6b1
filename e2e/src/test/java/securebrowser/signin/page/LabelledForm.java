package securebrowser.signin.page;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.Resources;

/** One page of the files in {@code forms/}, whose README has the format. */
record LabelledForm(
    String set, String name, String language, String kind, String path, String html) {
  static Stream<LabelledForm> in(String set) {
    return Stream.of(Resources.text(LabelledForm.class, "forms/" + set + ".txt").split("(?m)^== "))
        .skip(1)
        .map(
            text -> {
              String[] parts = text.split("\n", 2);
              String[] head = parts[0].split(" \\| ", -1);
              return new LabelledForm(set, head[0], head[1], head[2], head[3].strip(), parts[1]);
            });
  }

  /** The further origins that its forms post to, which its owner would register, in quotes. */
  List<String> otherOrigins() {
    return Pattern.compile("action=\"?(https://[\\w.-]+)")
        .matcher(html)
        .results()
        .map(found -> "'" + found.group(1) + "'")
        .distinct()
        .toList();
  }

  boolean isAKnownMiss() {
    return Resources.text(LabelledForm.class, "forms/misses.txt").lines().anyMatch(name::equals);
  }

  boolean isASignIn() {
    return kind.equals("sign-in");
  }

  @Override
  public String toString() {
    return set + ": " + name + " (" + kind + ")";
  }
}
