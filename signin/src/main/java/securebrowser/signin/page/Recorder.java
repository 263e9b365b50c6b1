package securebrowser.signin.page;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import securebrowser.common.Secret;
import securebrowser.config.SiteStep;
import securebrowser.pages.ElementFacts;
import securebrowser.signin.teach.Act;
import securebrowser.viewer.Question;
import securebrowser.viewer.ViewerEvent;

/**
 * Notes what a person does. It looks at the page before each event is delivered, while the element
 * is still there to try selectors on, and leaves no listener in the page.
 */
final class Recorder {
  private static final int MAX_ACTS = 300;
  private static final int DRAG_PIXELS = 12;
  private static final String VALUE =
      "field => field.options ? field.selectedOptions[0]?.label ?? '' : field.value";

  private static final String OTHER_OPTION =
      "(field, index) => field.selectedIndex != index && field.options?.[index]?.label";

  private record Noted(Act act, TargetFinder.Aim aim) {
    Noted as(Act.Kind kind, Secret text) {
      return new Noted(act.as(kind, text), aim);
    }
  }

  private final Window window;
  private final List<SiteStep> secretSteps;
  private final List<Noted> noted = new ArrayList<>();
  private final Deque<List<Noted>> undone = new ArrayDeque<>();
  private final Map<Page, Noted> openers = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private Optional<ViewerEvent> pressed = Optional.empty();

  Recorder(Window window, List<SiteStep> steps) {
    this.window = window;
    this.secretSteps = steps.stream().filter(step -> step.secret().isPresent()).toList();
    window.context().onPage(tab -> lastClick().ifPresent(click -> openers.put(tab, click)));
  }

  List<Act> acts() {
    return noted.stream().map(Noted::act).toList();
  }

  /** What was done that no step can do. */
  List<String> notes() {
    return List.copyOf(notes);
  }

  void relay(ViewerEvent event, Runnable deliver) {
    Optional<Integer> entry = Optional.empty();
    String valueBefore = "";
    try {
      entry = before(event);
      valueBefore = entry.map(index -> valueOf(noted.get(index).aim())).orElse("");
      entry.filter(any -> event.accept()).ifPresent(index -> noteOption(index, event.text()));
    } catch (PlaywrightException pageChanged) {
      // The event is for a page that has gone.
    }
    deliver.run();
    if (entry.isPresent() && !window.isLoading()) {
      Noted field = noted.get(entry.get());
      String value = valueOf(field.aim());
      // A key that changes nothing, such as End after a button has typed, is no entry.
      if (!value.equals(valueBefore)) {
        noted.set(entry.get(), field.as(Act.Kind.ENTRY, new Secret(value)));
      }
    }
  }

  /** Before it is chosen, since a list may send its form at once. */
  private void noteOption(int entry, String option) {
    Noted list = noted.get(entry);
    if (list.aim().element().evaluate(OTHER_OPTION, option) instanceof String label) {
      noted.set(entry, list.as(Act.Kind.ENTRY, new Secret(label)));
    }
  }

  /** For a field into which one of the viewer's buttons is about to type. */
  void put(Act.Kind part, TargetFinder.Aim field) {
    // The click that gave it the focus was not for a list.
    lastClick().filter(click -> click.aim().is(field)).ifPresent(noted::remove);
    int index = entryFor(field);
    noted.set(index, noted.get(index).as(part, new Secret("")));
  }

  /** Returns the entry that the event may change. */
  private Optional<Integer> before(ViewerEvent event) {
    switch (event.type()) {
      case MOUSE_PRESSED -> press(event);
      case MOUSE_RELEASED -> release(event);
      case BACK -> undo(each -> each.act().scene().url().equals(window.page().url()));
      case FORWARD -> Optional.ofNullable(undone.poll()).ifPresent(noted::addAll);
      case KEY_DOWN, PASTE, INSERT, COMPOSE, ANSWER -> {
        return window.isLoading()
            ? Optional.empty()
            : TargetFinder.aim(window.page(), Optional.empty()).flatMap(aim -> key(event, aim));
      }
      default -> {}
    }
    return Optional.empty();
  }

  /** A tab in which nothing was entered was a wrong turn, if the person closes it. */
  void closed(Page tab) {
    Predicate<Noted> inTab = each -> each.aim().frame().page().equals(tab);
    if (noted.stream().filter(inTab).noneMatch(each -> each.act().kind().fillsField())) {
      noted.removeIf(inTab.or(each -> each.equals(openers.get(tab))));
    }
  }

  /** A step says OK to a {@code confirm}, so a click that the person took back must not be one. */
  void answered(Question.Kind dialog, boolean accepted) {
    if (!accepted && dialog != Question.Kind.ALERT) {
      lastClick().ifPresent(noted::remove);
    } else if (dialog == Question.Kind.PROMPT) {
      notes.add("You answered a prompt of the page's, which no step can do.");
    }
  }

  private Optional<Noted> lastClick() {
    return noted.stream()
        .reduce((earlier, later) -> later)
        .filter(last -> last.act().kind() == Act.Kind.CLICK);
  }

  private void press(ViewerEvent event) {
    pressed = Optional.empty();
    if (!event.button().equals(Optional.of(0)) || event.clickCount() > 1 || window.isLoading()) {
      return;
    }
    Optional<TargetFinder.Aim> aim =
        TargetFinder.aim(window.page(), Optional.of(new TargetFinder.Point(event.x(), event.y())));
    if (aim.map(TargetFinder::factsOf)
        .filter(it -> !it.takesEntry() || it.opensList())
        .isPresent()) {
      add(Act.Kind.CLICK, aim.get());
      pressed = Optional.of(event);
    }
  }

  private void release(ViewerEvent event) {
    if (pressed
            .filter(down -> Math.hypot(down.x() - event.x(), down.y() - event.y()) > DRAG_PIXELS)
            .isPresent()
        && !noted.isEmpty()) {
      noted.remove(noted.size() - 1);
      notes.add("You dragged something, which no step can do.");
    }
    pressed = Optional.empty();
  }

  private Optional<Integer> key(ViewerEvent event, TargetFinder.Aim aim) {
    ElementFacts element = TargetFinder.factsOf(aim);
    boolean enter = event.key().equals("Enter");
    if (event.key().matches("Arrow(Up|Down)")
        && (element.opensList() || element.role().matches("combobox|listbox|option"))) {
      notes.add("An option that was chosen with an arrow key is not recorded; click it.");
    }
    boolean sendsForm =
        element.takesEntry()
            ? element.tag().equals("input")
            : element.type().matches("checkbox|radio");
    if (enter && sendsForm) {
      add(Act.Kind.ENTER_KEY, aim);
    } else if (element.takesEntry()) {
      return event.key().matches("Tab|Shift|Control|Alt|Meta")
          ? Optional.empty()
          : Optional.of(entryFor(aim));

    } else if (enter || (event.key().equals(" ") && !element.tag().equals("a"))) {
      add(Act.Kind.CLICK, aim);
    } else if (event.key().startsWith("Arrow") && element.type().equals("radio")) {
      notes.add(
          "A radio button that was chosen with an arrow key is not recorded; click it, or press Space on it.");
    }
    return Optional.empty();
  }

  /** The field's entry, unless something has been clicked since. */
  private int entryFor(TargetFinder.Aim field) {
    for (int i = noted.size() - 1; i >= 0 && noted.get(i).act().kind().fillsField(); i--) {
      if (noted.get(i).aim().is(field)) {
        return i;
      }
    }
    add(Act.Kind.ENTRY, field);
    return noted.size() - 1;
  }

  private void add(Act.Kind kind, TargetFinder.Aim aim) {
    if (noted.size() >= MAX_ACTS) {
      throw new NeedsHuman("a lesson is limited to " + MAX_ACTS + " clicks and entries");
    }
    Optional<SiteStep> step =
        secretSteps.stream()
            .filter(any -> kind.fillsField())
            .filter(each -> TargetFinder.matchesOf(each.selector(), aim).indexOf(true) == 0)
            .findFirst();
    noted.add(new Noted(TargetFinder.act(kind, aim, step), aim));
    undone.clear();
  }

  /** Takes back the last acts that were {@code here}, and the click that led here. */
  private void undo(Predicate<Noted> here) {
    int from = noted.size();
    while (from > 0 && here.test(noted.get(from - 1))) {
      from--;
    }
    if (from > 0 && noted.get(from - 1).act().kind() == Act.Kind.CLICK) {
      from--;
    }
    List<Noted> last = noted.subList(from, noted.size());
    undone.push(List.copyOf(last));
    last.clear();
  }

  private static String valueOf(TargetFinder.Aim field) {
    return String.valueOf(field.element().evaluate(VALUE));
  }
}
