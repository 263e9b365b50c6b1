package securebrowser.signin.teach;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Records;
import securebrowser.common.Text;
import securebrowser.config.Lesson;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.config.Urls;
import securebrowser.config.json.Trees;

/** Turns a person's acts into a {@link Lesson}. */
public final class LessonBuilder {
  private final Site site;
  private final Set<Origin> refused;
  private final TypedTexts entries;
  private final Scene account;
  private final List<Act> acts;
  private final List<SubmitClicks.Stage> stages;
  private final Predicate<String> quotesASecret;
  private final Set<Origin> origins;
  private final Set<String> notes = new LinkedHashSet<>();

  /** {@code account} is the page that the sign-in ended on. No {@code refused} origin is added. */
  public LessonBuilder(Site site, Set<Origin> refused, TypedTexts entries, Scene account) {
    this.site = site;
    this.refused = refused;
    this.entries = entries;
    this.account = account;
    acts = entries.recognised();
    stages = new SubmitClicks(acts).all();
    quotesASecret = entries.quotesASecret();
    origins = new LinkedHashSet<>(site.origins());
  }

  public Lesson lesson(Optional<String> success) {
    Map<String, String> selectors = selectors();
    List<Map<String, String>> steps = steps(success);
    return new Lesson(
        steps,
        selectors,
        origins.stream()
            .filter(origin -> !origin.equals(site.origin()))
            .map(Origin::toString)
            .toList(),
        success,
        List.copyOf(notes));
  }

  private Map<String, String> selectors() {
    Map<String, String> selectors = new LinkedHashMap<>();
    for (Act.Kind part : List.of(Act.Kind.USER, Act.Kind.PASS, Act.Kind.CODE)) {
      List<Act> fields = acts.stream().filter(act -> act.kind() == part).toList();
      // A frame or a form's target is registered only if it has been given the password already.
      fields.forEach(
          field ->
              field.places().stream()
                  .limit(entries.isPassword(field) ? field.places().size() : 1)
                  .forEach(this::register));
      if (fields.stream().anyMatch(entries::differsFromStore)) {
        notes.add(
            "What you typed as the %s is not the stored one, which is what the helper will type."
                .formatted(part == Act.Kind.USER ? "user name" : "password"));
      }
      // The helper finds a row of boxes by itself.
      anyOf(fields.stream().filter(field -> !field.sight().isBox()).toList())
          .ifPresent(selector -> selectors.put(part.key(), selector));
    }
    if (acts.stream().anyMatch(act -> act.kind() == Act.Kind.CODE)
        && site.secrets().flatMap(Site.Secrets::totp).isEmpty()) {
      notes.add(
          "The site asked for a code. For an authenticator's, run: "
              + site.setCommand("secrets.totp", "REFERENCE")
              + ". One that is sent to you needs --code-wait.");
    }
    submit().ifPresent(selector -> selectors.put("submit", selector));
    return selectors;
  }

  /** With no button, a field stands for Enter, or the helper would guess at a button. */
  private Optional<String> submit() {
    List<Act> buttons = stages.stream().flatMap(stage -> stage.button().stream()).toList();
    return buttons.isEmpty()
        ? stages.stream()
            .filter(stage -> acts.get(stage.end()).kind() == Act.Kind.ENTER_KEY)
            .flatMap(stage -> selectorsOf(stage.field()))
            .findFirst()
        : anyOf(buttons);
  }

  /** A site file has one selector for each part, so that must fit every page that asked for it. */
  private Optional<String> anyOf(List<Act> uses) {
    Optional<String> common =
        uses.stream()
            .flatMap(this::selectorsOf)
            .filter(selector -> uses.stream().allMatch(use -> use.selectors().contains(selector)))
            .findFirst();
    List<Optional<String>> each =
        uses.stream()
            .map(
                use ->
                    selectorsOf(use)
                        .filter(Selectors::isCss)
                        .min(Comparator.comparing(selector -> misleads(selector, uses))))
            .toList();
    return common.or(
        () ->
            Optional.of(each.stream().flatMap(Optional::stream).distinct().collect(joining(", ")))
                .filter(list -> !list.isEmpty() && each.stream().allMatch(Optional::isPresent)));
  }

  /** Whether it would find something else on the page of one of the uses. */
  private static boolean misleads(String selector, List<Act> uses) {
    return uses.stream()
        .anyMatch(use -> !use.selectors().contains(selector) && use.scene().matches(selector));
  }

  private List<Map<String, String>> steps(Optional<String> success) {
    List<Map<String, String>> steps = new ArrayList<>();
    for (int i = 0; i < acts.size(); i++) {
      Act act = acts.get(i);
      if (success.filter(act.scene()::matches).isPresent()
          || isUndone(i)
          || new SubmitClicks(acts).togglesAMask(i)) {
        continue;
      }
      if (act.kind() == Act.Kind.CLICK && stages.stream().noneMatch(stage -> stage.isSentBy(act))) {
        clickStep(i).ifPresent(steps::add);
      } else if (act.kind() == Act.Kind.ENTRY && !act.text().isEmpty()) {
        entryStep(i).ifPresent(steps::add);
      }
    }
    return steps;
  }

  private Optional<Map<String, String>> clickStep(int index) {
    if (acts.get(index).scene().hasOnKeypad(acts.get(index).sight())) {
      notes.add(
          "You clicked single characters, which may spell a secret, so they were not recorded.");
      return Optional.empty();
    }
    Optional<String> selector = selectorFor(index);
    if (selector.isPresent()
        && !stages.isEmpty()
        && stages.stream().allMatch(stage -> stage.end() < index)) {
      notes.add(
          "You clicked %s after the last form, and every login will too. If you were signed in by then, answer no and teach it again."
              .formatted(nameOf(acts.get(index))));
    }
    return selector.map(found -> step(SiteStep.Action.CLICK, found, Map.of()));
  }

  private Optional<Map<String, String>> entryStep(int index) {
    Act act = acts.get(index);
    if (act.step().isPresent()) {
      return act.step()
          .map(
              step ->
                  step(
                      step.action(),
                      step.selector(),
                      Map.of("secret", step.secret().orElseThrow().text())));
    }
    SiteStep.Action action =
        act.sight().tag().equals("select") ? SiteStep.Action.SELECT : SiteStep.Action.FILL;
    Optional<String> value = entries.valueOf(index, acts);
    if (value.isEmpty()) {
      String selector = selectorsOf(act).findFirst().orElse("SELECTOR");
      notes.add(
          "What you put into %s may be a secret, and was not recorded. If it is always the same, store it and add the step %s."
              .formatted(
                  nameOf(act),
                  Trees.text(
                      Records.tree(
                          step(SiteStep.Action.FILL, selector, Map.of("secret", "REFERENCE"))))));
    }
    return value.flatMap(
        text -> selectorFor(index).map(selector -> step(action, selector, Map.of("value", text))));
  }

  /** Whether a later act takes this one's place, or it did nothing. */
  private boolean isUndone(int index) {
    Act act = acts.get(index);
    ElementFacts sight = act.sight();
    List<Act> later = acts.subList(index + 1, acts.size());
    if (sight.type().equals("radio") && !sight.attribute("name").isEmpty()) {
      return later.stream()
          .anyMatch(other -> other.sight().attribute("name").equals(sight.attribute("name")));
    }
    Predicate<Act> same = other -> other.kind() == act.kind() && other.sight().isSameAs(sight);
    if (sight.tick()) {
      // The last click counts, unless it put the tick back as it first was.
      return later.stream().anyMatch(same)
          || acts.stream().filter(same).findFirst().orElseThrow().sight().checked()
              != sight.checked();
    }
    if (act.kind() != Act.Kind.CLICK) {
      return later.stream().anyMatch(same);
    }
    Scene after = later.stream().findFirst().map(Act::scene).orElse(account);
    return (!sight.invitesClick() && after.equals(act.scene()))
        || later.stream().anyMatch(same.and(other -> other.scene().equals(act.scene())));
  }

  /**
   * A step is taken as soon as it shows, so it must not fit a form that comes before it. Nor should
   * it fit the account's page, which a sign-in with fewer pages would reach with the step untaken.
   */
  private Optional<String> selectorFor(int index) {
    Act act = acts.get(index);
    Optional<String> best = selectorsOf(act).findFirst();
    if (best.isEmpty()) {
      notes.add("Nothing but its position tells " + nameOf(act) + " apart, so it has no step.");
      return best;
    }
    register(act.places().get(0));
    if (!act.places().stream()
        .allMatch(url -> Urls.originOf(url).filter(origins::contains).isPresent())) {
      notes.add(
          "The helper acts only on registered origins, so it cannot repeat what you did with "
              + nameOf(act)
              + ".");
      return Optional.empty();
    }
    List<Scene> others =
        Stream.concat(
                stages.stream()
                    .filter(stage -> stage.end() < index)
                    .map(stage -> stage.field().scene()),
                Stream.of(account))
            .toList();
    List<Scene> clashes =
        others.stream().filter(scene -> best.filter(scene::matches).isPresent()).toList();
    return best.map(
        selector ->
            act.scene().texts().stream()
                .filter(
                    text ->
                        !clashes.isEmpty() && Selectors.isText(text) && !quotesASecret.test(text))
                .filter(text -> clashes.stream().noneMatch(scene -> scene.texts().contains(text)))
                .min(
                    Comparator.comparing(entries::quotesTheName).thenComparing(Selectors::hasDigit))
                .map(text -> Selectors.beside(text, selector))
                .orElse(selector));
  }

  private void register(String url) {
    try {
      Urls.originOf(url)
          .filter(origin -> !refused.contains(origin))
          .map(Urls::requireSecure)
          .ifPresent(origins::add);
    } catch (Failure plainHttp) {
      notes.add(Failure.describe(plainHttp) + ".");
    }
  }

  private Stream<String> selectorsOf(Act act) {
    // The beginning of a label could end within the secret, and so not be known for it.
    List<String> cut =
        quotesASecret.test(act.sight().label()) ? Selectors.byBeginning(act.sight()) : List.of();
    return act.selectors().stream()
        .filter(
            selector -> !quotesASecret.test(selector) && cut.stream().noneMatch(selector::endsWith))
        .sorted(Comparator.comparing(entries::quotesTheName));
  }

  private String nameOf(Act act) {
    return Stream.of(act.sight().label(), act.sight().attribute("name"))
        .filter(text -> !text.isEmpty() && !quotesASecret.test(text))
        .findFirst()
        .map(Text::quote)
        .orElse("an element with no name");
  }

  private static Map<String, String> step(
      SiteStep.Action action, String selector, Map<String, String> more) {
    Map<String, String> step = new LinkedHashMap<>(Map.of(action.key(), selector));
    step.putAll(more);
    return step;
  }
}
