package securebrowser.signin.page;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.FileChooser;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.FilePayload;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import securebrowser.viewer.Focus;
import securebrowser.viewer.Input;
import securebrowser.viewer.Question;
import securebrowser.viewer.ViewerEvent;
import securebrowser.viewer.ViewerState;

/**
 * Shows the person the dialogs, file choosers, lists and HTTP challenges that a screencast lacks,
 * and passes on the answer.
 */
final class Questions {
  private record Open(Question question, Frame frame, Consumer<ViewerEvent> answer) {}

  private final Window window;
  private final ViewerState viewerState;
  private final InputQueue events;
  private final Supplier<Optional<Screencast>> cast;
  private final HandOffTask<?> task;
  private final Set<Dialog> dialogs = new HashSet<>();
  private Optional<Open> chooser = Optional.empty();
  private Optional<Open> picker = Optional.empty();
  private Optional<Open> challenge = Optional.empty();
  private int answeredChallenge;
  private int count;

  Questions(
      Window window,
      ViewerState viewerState,
      InputQueue events,
      Supplier<Optional<Screencast>> cast,
      HandOffTask<?> task) {
    this.task = task;
    this.window = window;
    this.viewerState = viewerState;
    this.events = events;
    this.cast = cast;
  }

  void listen() {
    window.context().onDialog(this::await);
    window.context().onDialogClosed(dialogs::remove);
    Consumer<Page> follow = page -> page.onFileChooser(this::offer);
    window.context().pages().forEach(follow);
    window.context().onPage(follow);
  }

  /** Takes what the current tab's frames have just said, and how its load has failed. */
  void update(Map<Frame, Focus> frames, Optional<LoadFailures.Failed> load) {
    challenge =
        load.filter(failed -> failed.challenge() && failed.number() != answeredChallenge)
            .map(this::askFor);
    // A frame that is slow to answer keeps its list open.
    picker =
        picker.filter(
            open ->
                !frames.containsKey(open.frame()) && window.page().frames().contains(open.frame()));
    for (Map.Entry<Frame, Focus> each : frames.entrySet()) {
      Consumer<ViewerEvent> answer = event -> pick(each.getKey(), event);
      each.getValue()
          .picker()
          .ifPresent(it -> picker = Optional.of(new Open(it, each.getKey(), answer)));
    }
    viewerState.show("question", current().map(Open::question));
  }

  boolean isOpen() {
    return current().isPresent();
  }

  void answer(ViewerEvent event) {
    Optional<Open> asked = current().filter(open -> open.question().takes(event));
    if (asked.isPresent()) {
      chooser = Optional.empty();
      picker = Optional.empty();
      challenge = Optional.empty();
      viewerState.show("question", null);
      asked.get().answer().accept(event);
    }
  }

  private Optional<Open> current() {
    return chooser
        .filter(open -> open.frame().page().equals(window.page()))
        .or(() -> picker)
        .or(() -> challenge);
  }

  // A dialog holds up whichever call meets it, so the wait for its answer is here, inside that
  // call.
  private void await(Dialog dialog) {
    String id = "dialog " + ++count;
    dialogs.add(dialog);
    try {
      while (dialogs.contains(dialog) && !pageOf(dialog).isClosed()) {
        window.pause();
        Question question =
            Question.dialog(
                id, dialog.type(), urlOf(dialog), dialog.message(), dialog.defaultValue());
        viewerState.show("question", question);
        Optional<ViewerEvent> answer =
            Stream.generate(events::next)
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .filter(question::takes)
                .findFirst();
        if (answer.isPresent()) {
          dialogs.remove(dialog);
          viewerState.show("question", null);
          task.answered(question.kind(), answer.get().accept());
          if (answer.get().accept()) {
            dialog.accept(answer.get().text());
          } else {
            dialog.dismiss();
          }
        }
      }
    } catch (PlaywrightException closedMeanwhile) {
      dialogs.remove(dialog);
    }
  }

  // A pop-up can open one before it is a page.
  private Page pageOf(Dialog dialog) {
    return Objects.requireNonNullElse(dialog.page(), window.page());
  }

  private String urlOf(Dialog dialog) {
    Page page = pageOf(dialog);
    return cast.get()
        .filter(own -> own.page.equals(page))
        .flatMap(Screencast::dialogUrl)
        .orElse(page.frames().size() == 1 ? page.url() : "");
  }

  private void offer(FileChooser asked) {
    String url = Optional.ofNullable(asked.element().ownerFrame()).map(Frame::url).orElse("");
    Base64.Decoder base64 = Base64.getDecoder();
    Consumer<ViewerEvent> answer =
        event -> {
          if (event.accept()) {
            asked.setFiles(
                event.files().stream()
                    .map(
                        file ->
                            new FilePayload(file.name(), file.type(), base64.decode(file.data())))
                    .toArray(FilePayload[]::new));
          }
        };
    Question question = Question.file("file " + ++count, url, asked.isMultiple());
    chooser = Optional.of(new Open(question, asked.page().mainFrame(), answer));
  }

  private Open askFor(LoadFailures.Failed load) {
    Page page = window.page();
    Consumer<ViewerEvent> answer =
        event -> {
          answeredChallenge = load.number();
          if (event.accept()) {
            task.answered(Question.Kind.PROMPT, true);
            HttpChallenge.answer(page, load.origin(), event.text());
          }
        };
    return new Open(
        Question.httpAuth("challenge " + load.number(), load.origin()), page.mainFrame(), answer);
  }

  private void pick(Frame frame, ViewerEvent event) {
    cast.get().ifPresent(own -> own.send(Input.ESCAPE));
    frame.evaluate(Focus.PICK, Map.of("accept", event.accept(), "text", event.text()));
  }
}
