package securebrowser.signin.teach;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import securebrowser.pages.ElementFacts;
import securebrowser.pages.Selectors;

/**
 * Finds what a person did and then corrected. A try has failed if its form came back and was sent
 * again, so no word of the site's error needs to be understood.
 */
final class Slips {
  private final List<Act> acts;
  private final Set<Integer> dropped = new HashSet<>();
  private final Set<String> complaints = new HashSet<>();

  Slips(List<Act> acts) {
    this.acts = acts;
    for (int i = 0; i < acts.size(); i++) {
      int first = i;
      if (!dropped.contains(first)) {
        after(first)
            .filter(again -> repeats(first, again))
            .findFirst()
            .ifPresent(again -> dropTry(first, again));
        after(first)
            .filter(again -> choosesAgain(first, again))
            .findFirst()
            .ifPresent(again -> dropped.addAll(List.of(first, again - 1)));
      }
    }
    // A click is known to be idle by the act after it, so it must go with that act.
    SubmitClicks clicks = new SubmitClicks(acts);
    for (int i = acts.size() - 2; i >= 0; i--) {
      if (dropped.contains(i + 1)
          && (clicks.togglesAMask(i) || acts.get(i).isIdleBefore(acts.get(i + 1).scene()))) {
        dropped.add(i);
      }
    }
  }

  /** The acts of the way that worked. */
  List<Act> corrected() {
    return IntStream.range(0, acts.size())
        .filter(i -> !dropped.contains(i))
        .mapToObj(acts::get)
        .toList();
  }

  /** Whether a selector goes by a text that showed only after a slip, such as the site's error. */
  boolean quotesAComplaint(String selector) {
    return complaints.stream().map(Selectors::quote).anyMatch(selector::contains);
  }

  /** Whether both acts send the same form. */
  private boolean repeats(int first, int again) {
    Act one = acts.get(first);
    Act other = acts.get(again);
    if (again == first + 1 || !maySend(one) || !maySend(other)) {
      return false;
    }
    boolean sameWay =
        other.kind() == Act.Kind.ENTER_KEY
            ? one.kind() == Act.Kind.ENTER_KEY || wasTheButton(first, again)
            : one.kind() == Act.Kind.ENTER_KEY
                ? one.scene().shows(other.element())
                : one.element().isSameAs(other.element());
    return sameWay
        && one.scene().hasSameFieldsAs(other.scene())
        && acts.subList(0, again).stream()
            .anyMatch(act -> act.kind().fillsField() && one.scene().shows(act.element()));
  }

  /** For a click where the second try ends in Enter: it followed an entry that was made anew. */
  private boolean wasTheButton(int click, int enter) {
    ElementFacts button = acts.get(click).element();
    return button.tag().matches("button|input")
        && acts.get(enter).scene().shows(button)
        && IntStream.range(0, click)
            .anyMatch(
                entry -> acts.get(entry).kind().fillsField() && isRedone(entry, click, enter));
  }

  /** Drops the failed sending, the way back to the form, and what the second try did not keep. */
  private void dropTry(int first, int again) {
    Scene form = acts.get(first).scene();
    int back =
        IntStream.range(first + 1, again)
            .filter(
                i -> form.shows(acts.get(i).element()) && form.hasSameFieldsAs(acts.get(i).scene()))
            .findFirst()
            .orElse(again);
    if (dropWrongTurn(first, back)) {
      return;
    }
    IntStream.range(first, back).forEach(dropped::add);
    IntStream.range(0, first)
        .filter(i -> form.shows(acts.get(i).element()))
        .filter(
            i ->
                isRedone(i, first, again)
                    ? acts.get(i).kind().fillsField()
                    : wasReset(acts.get(i), acts.get(again).scene()))
        .forEach(dropped::add);
    acts.get(back).scene().texts().stream()
        .filter(text -> !form.texts().contains(text))
        .forEach(complaints::add);
  }

  /** If the way back passed a page from before the form, the person started again from there. */
  private boolean dropWrongTurn(int first, int back) {
    for (int later = back - 1; later > first; later--) {
      for (int earlier = 0; earlier < first; earlier++) {
        Act one = acts.get(earlier);
        Act other = acts.get(later);
        if (!one.scene().hasSameFieldsAs(acts.get(first).scene())
            && one.scene().shows(other.element())
            && other.scene().shows(one.element())) {
          IntStream.range(earlier, later).forEach(dropped::add);
          return true;
        }
      }
    }
    return false;
  }

  private boolean isRedone(int index, int first, int again) {
    Act act = acts.get(index);
    return acts.subList(first + 1, again).stream()
        .anyMatch(
            later ->
                later.kind().fillsField() == act.kind().fillsField()
                    && later.element().isSameAs(act.element()));
  }

  /** Whether the form that worked no longer had this option or this tick. */
  private static boolean wasReset(Act act, Scene sent) {
    ElementFacts then = act.element();
    return sent.elements().stream()
        .filter(then::isSameAs)
        .anyMatch(
            now ->
                then.tag().equals("select")
                    ? !TypedTexts.isChosen(act, now)
                    : then.tick() && now.checked() == then.checked());
  }

  /** In a list that the page draws, whose button has taken the first option's name. */
  private boolean choosesAgain(int first, int again) {
    ElementFacts option = acts.get(first).element();
    Act opener = acts.get(again - 1);
    return again > first + 1
        && option.role().equals("option")
        && acts.get(again).element().role().equals("option")
        && acts.get(again).scene().shows(option)
        && opener.kind() == Act.Kind.CLICK
        && !acts.get(first).scene().shows(opener.element())
        && opener.element().label().contains(option.label());
  }

  private static boolean maySend(Act act) {
    return act.kind() == Act.Kind.ENTER_KEY
        || (act.kind() == Act.Kind.CLICK && !act.element().isChoice());
  }

  private IntStream after(int index) {
    return IntStream.range(index + 1, acts.size());
  }
}
