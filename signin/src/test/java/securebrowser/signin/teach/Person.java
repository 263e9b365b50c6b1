package securebrowser.signin.teach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.common.Origin;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.config.Lesson;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/** Builds the acts of a sign-in, page by page. */
final class Person {
  static final String ORIGIN = "https://app.example";
  static final String NAME = "tester";
  static final String PASSWORD = "canary \"pass\" word";

  static final Site SITE =
      Site.parse(
          new SiteName("app"),
          "app.json",
"""
{"origin": "https://app.example", "secrets": {"password": "local:p"}, "steps": [{"fill": "#pin", "secret": "local:pin"}]}"""
              .getBytes(UTF_8));

  final List<Act> acts = new ArrayList<>();
  Optional<Secret> password = Optional.of(new Secret(PASSWORD));
  List<String> frames = List.of();
  Optional<SiteStep> step = Optional.empty();
  Set<Origin> refused = Set.of();
  private Scene scene;

  static ElementFacts field(String label) {
    return input("text", label, Map.of());
  }

  static ElementFacts input(String type, String label, Map<String, String> attributes) {
    return new ElementFacts(
        "input",
        type,
        "",
        label,
        "",
        attributes,
        type.equals("password"),
        type.equals("checkbox"),
        false,
        false,
        false,
        "",
        "");
  }

  static ElementFacts element(String tag, String label) {
    return new ElementFacts(
        tag, "", "", label, label, Map.of(), false, false, false, false, false, "", "");
  }

  static ElementFacts link(String label, String href, String region) {
    return new ElementFacts(
        "a",
        "",
        "",
        label,
        label,
        Map.of("href", href),
        false,
        false,
        false,
        false,
        false,
        "",
        region);
  }

  static ElementFacts list(String label, String choice) {
    return new ElementFacts(
        "select", "", "", label, "", Map.of(), false, false, false, false, false, choice, "");
  }

  static ElementFacts option(String label) {
    return new ElementFacts(
        "li", "", "option", label, label, Map.of(), false, false, false, false, false, "", "");
  }

  static Scene page(String url, String heading, ElementFacts... sights) {
    return new Scene(url, List.of(sights), List.of(heading));
  }

  Person sees(String heading, ElementFacts... sights) {
    return seesAt(ORIGIN + "/" + acts.size(), heading, sights);
  }

  Person seesAt(String url, String heading, ElementFacts... sights) {
    scene = page(url, heading, sights);
    return this;
  }

  Person clicks(ElementFacts sight) {
    return does(Act.Kind.CLICK, sight, "");
  }

  Person types(ElementFacts sight, String text) {
    return does(Act.Kind.ENTRY, sight, text);
  }

  Person does(Act.Kind kind, ElementFacts sight, String text) {
    acts.add(
        new Act(
            kind,
            scene,
            sight,
            Selectors.all(sight),
            Stream.concat(Stream.of(scene.url()), frames.stream()).toList(),
            step,
            new Secret(text)));
    return this;
  }

  TypedTexts entries() {
    return new TypedTexts(acts, Optional.of(new Secret(NAME)), password, List.of());
  }

  Lesson lesson() {
    return new LessonBuilder(SITE, refused, entries(), page(ORIGIN + "/home", "Home"))
        .lesson(Optional.empty(), List.of());
  }
}
