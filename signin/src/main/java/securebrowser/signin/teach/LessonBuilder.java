package securebrowser.signin.teach;

import static java.util.function.Predicate.not;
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
import securebrowser.common.Text;
import securebrowser.config.Lesson;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.config.Urls;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/** Turns a person's acts into a {@link Lesson}. */
public final class LessonBuilder {
  private final Site site;
  private final Set<Origin> refused;
  private final TypedTexts typedTexts;
  private final Scene account;
  private final List<Act> acts;
  private final SubmitClicks submitClicks;
  private final List<SubmitClicks.Stage> stages;
  private final Comparator<String> nameLast;
  private final Slips slips;
  private final Predicate<String> quotesASecret;
  private final Set<Origin> origins;
  private final Set<String> notes = new LinkedHashSet<>();

  /** {@code account} is the page that the sign-in ended on. No {@code refused} origin is added. */
  public LessonBuilder(Site site, Set<Origin> refused, TypedTexts typedTexts, Scene account) {
    this.site = site;
    this.refused = refused;
    this.typedTexts = typedTexts;
    this.account = account;
    slips = new Slips(typedTexts.recognised());
    acts = slips.corrected();
    submitClicks = new SubmitClicks(acts);
    stages = submitClicks.all();
    nameLast = typedTexts.nameLast();
    quotesASecret = typedTexts.quotesASecret();
    origins = new LinkedHashSet<>(site.origins());
  }

  /** The {@code otherNotes} follow its own. */
  public Lesson lesson(Optional<String> success, List<String> otherNotes) {
    Map<String, String> selectors = selectors();
    List<Map<String, String>> steps = steps(success);
    List<String> others =
        origins.stream().filter(not(site.origin()::equals)).map(Origin::toString).toList();
    notes.addAll(otherNotes);
    return new Lesson(steps, selectors, others, success, List.copyOf(notes));
  }

  private Map<String, String> selectors() {
    Map<String, String> selectors = new LinkedHashMap<>();
    for (Act.Kind part : List.of(Act.Kind.USER, Act.Kind.PASS, Act.Kind.CODE)) {
      List<Act> fields = acts.stream().filter(act -> act.kind() == part).toList();
      // A frame or a form's target is registered only if it has been given the password already.
      for (Act field : fields) {
        List<String> places = field.places();
        places.stream()
            .limit(typedTexts.isPassword(field) ? places.size() : 1)
            .forEach(this::register);
      }
      if (fields.stream().anyMatch(typedTexts::differsFromStore)) {
        notes.add(
            "What you typed as the %s is not the stored one, which is what the helper will type."
                .formatted(part == Act.Kind.USER ? "user name" : "password"));
      }
      // The helper finds a row of boxes by itself.
      anyOf(fields.stream().filter(field -> !field.element().isBox()).toList())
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

  /** If Enter sent the form, this names the field. Otherwise the helper would guess a button. */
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
    if (common.isPresent() || uses.isEmpty()) {
      return common;
    }
    Comparator<String> misleadingLast = Comparator.comparing(selector -> misleads(selector, uses));
    List<String> each =
        uses.stream()
            .flatMap(use -> selectorsOf(use).filter(Selectors::isCss).min(misleadingLast).stream())
            .toList();
    return Optional.of(each.stream().distinct().collect(joining(", ")))
        .filter(any -> each.size() == uses.size());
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
          || submitClicks.togglesAMask(i)) {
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
    if (usesAKeypad(index)) {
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

  /** The keypad's own button goes with its keys, or it would send an empty PIN. */
  private boolean usesAKeypad(int index) {
    Scene scene = acts.get(index).scene();
    return acts.subList(0, index + 1).stream()
        .anyMatch(
            key ->
                key.scene().hasOnKeypad(key.element())
                    && (key.scene().equals(scene) || scene.shows(key.element())));
  }

  private Optional<Map<String, String>> entryStep(int index) {
    Act act = acts.get(index);
    if (act.step().isPresent()) {
      SiteStep own = act.step().get();
      String secret = own.secret().orElseThrow().text();
      return Optional.of(step(own.action(), own.selector(), Map.of("secret", secret)));
    }
    SiteStep.Action action =
        act.element().tag().equals("select") ? SiteStep.Action.SELECT : SiteStep.Action.FILL;
    Optional<String> value = typedTexts.valueOf(index, acts);
    if (value.isPresent()) {
      return selectorFor(index)
          .map(selector -> step(action, selector, Map.of("value", value.get())));
    }
    notes.add(
        "What you put into %s may be a secret, and was not recorded, so a login stops there for a person. If it is always the same, store it, and put its reference in the place of \"human\" in that step."
            .formatted(nameOf(act)));
    // With no step, the form would be sent with this field empty.
    return selectorFor(index)
        .map(selector -> step(SiteStep.Action.FILL, selector, Map.of("secret", "human")));
  }

  /** Whether a later act takes this one's place, or it did nothing. */
  private boolean isUndone(int index) {
    Act act = acts.get(index);
    ElementFacts element = act.element();
    List<Act> later = acts.subList(index + 1, acts.size());
    if (element.type().equals("radio") && !element.attribute("name").isEmpty()) {
      return later.stream()
          .anyMatch(other -> other.element().attribute("name").equals(element.attribute("name")));
    }
    Predicate<Act> same = other -> other.kind() == act.kind() && other.element().isSameAs(element);
    if (element.tick()) {
      // The last click counts, unless it put the tick back as it first was.
      return later.stream().anyMatch(same)
          || acts.stream().filter(same).findFirst().orElseThrow().element().checked()
              != element.checked();
    }
    if (act.kind() != Act.Kind.CLICK) {
      return later.stream().anyMatch(same);
    }
    Scene after = later.stream().findFirst().map(Act::scene).orElse(account);
    return act.isIdleBefore(after)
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
    String selector = best.get();
    Stream<Scene> earlier =
        stages.stream().filter(stage -> stage.end() < index).map(stage -> stage.field().scene());
    List<Scene> clashes =
        Stream.concat(earlier, Stream.of(account))
            .filter(scene -> scene.matches(selector))
            .toList();
    return act.scene().texts().stream()
        .filter(text -> !clashes.isEmpty() && Selectors.isText(text) && !quotesASecret.test(text))
        .filter(text -> clashes.stream().noneMatch(scene -> scene.texts().contains(text)))
        .filter(text -> !slips.quotesAComplaint(Selectors.text(text)))
        .min(nameLast.thenComparing(Selectors::hasDigit))
        .map(text -> Selectors.beside(text, selector))
        .or(() -> best);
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
    // The beginning of a label could end within the secret, where the secret would not be
    // recognised.
    List<String> cut =
        quotesASecret.test(act.element().label())
            ? Selectors.byBeginning(act.element())
            : List.of();
    return act.selectors().stream()
        .filter(
            selector -> !quotesASecret.test(selector) && cut.stream().noneMatch(selector::endsWith))
        .sorted(Comparator.comparing(slips::quotesAComplaint).thenComparing(nameLast));
  }

  private String nameOf(Act act) {
    return Stream.of(act.element().label(), act.element().attribute("name"))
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
