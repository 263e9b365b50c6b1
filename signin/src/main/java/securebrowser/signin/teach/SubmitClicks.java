package securebrowser.signin.teach;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import securebrowser.pages.ElementFacts;

/**
 * Finds the click that sent each form of credentials. It cannot be a step, because the helper takes
 * a step before it fills in a form.
 */
record SubmitClicks(List<Act> acts) {
  /**
   * A form of credentials.
   *
   * @param field the last credential that went into it
   * @param end the index of the act that sent it
   * @param button empty if a key did, or the page itself
   */
  record Stage(Act field, int end, Optional<Act> button) {
    boolean isSentBy(Act act) {
      return act.kind() == Act.Kind.CLICK
          && button.filter(own -> own.element().isSameAs(act.element())).isPresent()
          && act.scene().shows(field.element());
    }
  }

  List<Stage> all() {
    List<Integer> credentials =
        IntStream.range(0, acts.size())
            .filter(i -> acts.get(i).kind().isCredential())
            .boxed()
            .toList();
    List<Stage> stages = new ArrayList<>();
    for (int n = 0; n < credentials.size(); n++) {
      int at = credentials.get(n);
      int next = n + 1 < credentials.size() ? credentials.get(n + 1) : acts.size();
      if (next == acts.size() || !goesOnWith(at, next)) {
        stages.add(stage(at, next));
      }
    }
    return stages;
  }

  /** Whether this is a click on "Show password", or on "Hide". */
  boolean togglesAMask(int index) {
    if (acts.get(index).kind() != Act.Kind.CLICK || index + 1 == acts.size()) {
      return false;
    }
    List<ElementFacts> before = acts.get(index).scene().elements();
    List<ElementFacts> after = acts.get(index + 1).scene().elements();
    return before.size() == after.size()
        && IntStream.range(0, before.size())
            .anyMatch(
                i ->
                    before.get(i).isSameAs(after.get(i))
                        && before.get(i).masked() != after.get(i).masked());
  }

  /** Whether the next credential is for the same form, and not a second try at it. */
  private boolean goesOnWith(int at, int next) {
    ElementFacts field = acts.get(next).element();
    return acts.get(at).scene().shows(field)
        && (next == at + 1
            || acts.subList(0, next).stream()
                .noneMatch(act -> act.kind().isCredential() && act.element().isSameAs(field)));
  }

  private Stage stage(int at, int next) {
    Act field = acts.get(at);
    List<Integer> clicks = new ArrayList<>();
    for (int i = at + 1; i < next && acts.get(i).scene().shows(field.element()); i++) {
      if (acts.get(i).kind() == Act.Kind.ENTER_KEY) {
        return new Stage(field, i, Optional.empty());
      }
      if (acts.get(i).kind() == Act.Kind.CLICK
          && !acts.get(i).element().isChoice()
          && !togglesAMask(i)) {
        clicks.add(i);
      }
    }
    // A button that came up later, as in a dialog, follows the one that sent the form.
    Optional<Integer> button =
        clicks.stream()
            .filter(
                i ->
                    acts.get(i).element().invitesClick()
                        && field.scene().shows(acts.get(i).element()))
            .reduce((earlier, later) -> later)
            .or(() -> clicks.stream().filter(i -> acts.get(i).element().invitesClick()).findFirst())
            .or(() -> clicks.stream().reduce((earlier, later) -> later));
    return new Stage(field, button.orElse(at), button.map(acts::get));
  }
}
