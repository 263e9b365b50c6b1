package securebrowser.signin.teach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.settings.Lesson;
import securebrowser.settings.Site;

/** Builds the acts of a sign-in, page by page. */
final class Person {
  static final String ORIGIN = "https://app.example";
  static final String NAME = "tester";
  static final String PASSWORD = "canary \"pass\" word";

  final List<Act> acts = new ArrayList<>();
  Optional<Secret> password = Optional.of(new Secret(PASSWORD));
  private Scene scene;

  static Sight field(String label) {
    return input("text", label, Map.of());
  }

  static Sight input(String type, String label, Map<String, String> attributes) {
    return new Sight(
        "input",
        type,
        "",
        label,
        attributes,
        type.equals("password"),
        type.equals("checkbox"),
        false,
        false);
  }

  static Sight element(String tag, String label) {
    return new Sight(tag, "", "", label, Map.of(), false, false, false, false);
  }

  static Scene page(String url, String heading, Sight... sights) {
    return new Scene(url, List.of(sights), List.of(heading));
  }

  Person sees(String heading, Sight... sights) {
    return seesAt(ORIGIN + "/" + acts.size(), heading, sights);
  }

  Person seesAt(String url, String heading, Sight... sights) {
    scene = page(url, heading, sights);
    return this;
  }

  Person clicks(Sight sight) {
    return does(Act.Kind.CLICK, sight, "");
  }

  Person types(Sight sight, String text) {
    return does(Act.Kind.ENTRY, sight, text);
  }

  Person does(Act.Kind kind, Sight sight, String text) {
    acts.add(
        new Act(kind, scene, sight, Selectors.of(sight), List.of(scene.url()), new Secret(text)));
    return this;
  }

  Entries entries() {
    return new Entries(acts, Optional.of(new Secret(NAME)), password, List.of());
  }

  Lesson lesson() {
    String file = "{\"origin\": \"" + ORIGIN + "\", \"secrets\": {\"password\": \"local:p\"}}";
    return Tutor.lessonOf(
        Site.parse(new SiteName("app"), "app.json", file.getBytes(UTF_8)),
        entries(),
        page(ORIGIN + "/home", "Home"),
        Optional.empty(),
        act -> Optional.empty());
  }
}
