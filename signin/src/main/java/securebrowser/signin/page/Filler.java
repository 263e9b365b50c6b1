package securebrowser.signin.page;

import static java.util.stream.Collectors.toSet;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.SelectOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.Text;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.pages.Control;
import securebrowser.pages.FieldRoles;
import securebrowser.pages.Form;
import securebrowser.pages.FormFinder;
import securebrowser.pages.Pace;
import securebrowser.pages.PageFacts;
import securebrowser.pages.Survey;
import securebrowser.signin.plan.Remedies;

/** Fills in forms and sends them. It leaves alone what a page or a person has filled in. */
public final class Filler {
  private static final String SUBMIT =
      "field => field.form && HTMLFormElement.prototype.requestSubmit.call(field.form)";
  private static final int QUIET_LOOKS = 8;

  private final Site site;
  private final Window window;
  private final Credentials credentials;
  private final Typist typist;
  private final Set<String> begun = new HashSet<>();
  private Optional<Secret> password = Optional.empty();
  private boolean codeTyped;
  private boolean stepTyped;

  public Filler(Site site, Window window, Credentials credentials) {
    this.site = site;
    this.window = window;
    this.credentials = credentials;
    this.typist = new Typist(site);
  }

  public boolean typedASecret() {
    return password.isPresent() || codeTyped || stepTyped;
  }

  /** The password, once it has been typed. */
  Optional<Secret> password() {
    return password;
  }

  boolean codeTyped() {
    return codeTyped;
  }

  /** Returns false, with nothing sent, if the page took the focus away or replaced a field. */
  boolean send(Form form, SurveyedPage page, boolean nameWasSent) {
    if (!fill(
        new Form(form.user(), form.password(), List.of(), form.certain()), page, nameWasSent)) {
      return false;
    }
    // A page that has wiped a field would get half a sign-in, and refuse a right password.
    if (Stream.concat(form.user().stream(), form.password().stream())
        .anyMatch(field -> page.field(field).element().inputValue().isEmpty())) {
      return false;
    }
    int writes = window.writes();
    if (!form.code().isEmpty()) {
      List<LiveControl> boxes = checked(form.code(), page);
      Secret code = credentials.code();
      window.pause();
      writes = window.writes();
      if (!typeCode(boxes, code)) {
        return false;
      }
      // Many code fields send themselves at the last digit.
      awaitReaction(writes, page.survey());
    }
    if (window.writes() == writes || form.password().isPresent()) {
      submit(page.field(form.last()));
    }
    return true;
  }

  /** Sends nothing, as for a person who has a captcha to solve first. */
  boolean fill(Form form, SurveyedPage page, boolean nameWasSent) {
    checked(form.fields(), page);
    if (form.user().isPresent()) {
      LiveControl user = page.field(form.user().get());
      Optional<String> held = foreignValue(user, "user");
      // After the name step, a site may show the name in its own spelling.
      if (held.isPresent()
          && !nameWasSent
          && !held.get().strip().equalsIgnoreCase(credentials.username().reveal())) {
        throw occupied(user, "user");
      }
      if (held.isEmpty() && !type(user, credentials.username())) {
        return false;
      }
    }
    if (form.password().isPresent()) {
      LiveControl field = page.field(form.password().get());
      if (foreignValue(field, "pass").isPresent()) {
        throw occupied(field, "pass");
      }
      password = Optional.of(credentials.password());
      if (!type(field, password.get())) {
        return false;
      }
    }
    return form.code().isEmpty() || typeCode(checked(form.code(), page), credentials.code());
  }

  /** Takes one of the site file's steps. */
  boolean take(int number, LiveControl field) {
    SiteStep step = site.steps().get(number);
    if (step.action() == SiteStep.Action.CLICK) {
      window.confirming(() -> Window.click(field.element()));
      return true;
    }
    typist.check(field);
    if (step.action() == SiteStep.Action.SELECT) {
      String option = step.value().orElseThrow();
      try {
        field.element().selectOption(option);
      } catch (PlaywrightException e) {
        throw new Failure(
            "step %d cannot select %s in %s; correct it"
                .formatted(number + 1, Text.quote(option), Text.quote(step.selector())));
      }
      return true;
    }
    if (!field.control().facts().tag().matches("input|textarea")) {
      throw new Failure(
          "step %d cannot fill %s, which is no text field; correct it"
              .formatted(number + 1, Text.quote(step.selector())));
    }
    stepTyped |= step.secret().isPresent();
    return type(field, step.value().map(Secret::new).orElseGet(() -> credentials.ofStep(number)));
  }

  /** A radio button or a list also needs its form sent. */
  void pick(LiveControl field, Optional<String> option) {
    int writes = window.writes();
    Survey before = window.survey().survey();
    if (option.isPresent()) {
      field.element().selectOption(new SelectOption().setLabel(option.get()));
    } else {
      Window.click(field.element());
    }
    if (field.control().isField()) {
      awaitReaction(writes, before);
      if (window.writes() == writes) {
        submit(field);
      }
    }
  }

  void submit(LiveControl field) {
    try {
      Survey before = window.survey().survey();
      Optional<ElementHandle> button = buttonFor(field);
      if (button.filter(found -> !found.isEnabled()).isPresent()
          && field.control().facts().tag().equals("input")) {
        nudge(field.element(), before);
      }
      typist.check(field);
      window.acting();
      if (button.filter(ElementHandle::isEnabled).isPresent()) {
        Window.click(button.get());
        return;
      }
      int writes = window.writes();
      field.element().press("Enter");
      awaitReaction(writes, before);
      // A form with two fields and no button ignores Enter.
      if (window.writes() == writes && field.element().isVisible()) {
        field.element().evaluate(SUBMIT);
      }
    } catch (PlaywrightException pageMovedOn) {
      // The next look shows where it went.
    }
  }

  private List<LiveControl> checked(List<Control> controls, SurveyedPage page) {
    List<LiveControl> fields = controls.stream().map(page::field).toList();
    fields.forEach(typist::check);
    return fields;
  }

  /** What is in a field that neither we have typed in nor the site file names. */
  private Optional<String> foreignValue(LiveControl field, String part) {
    if (!field.control().facts().filled()
        || site.selectors().containsKey(part)
        || begun.contains(field.control().signature())) {
      return Optional.empty();
    }
    // Older pages show a field's label as its value, until it has the focus.
    field.element().focus();
    return Optional.of(field.element().inputValue())
        .filter(value -> !value.isBlank() && !FieldRoles.isAHint(value, field.control()));
  }

  private NeedsHuman occupied(LiveControl field, String part) {
    return new NeedsHuman(
        "the page has filled in the %s field with something else, so nothing was sent; to have that replaced, run: %s"
            .formatted(
                part.equals("user") ? "user name" : "password",
                site.setCommand(
                    "selectors." + part, "'" + Remedies.selectorOf(field.control()) + "'")));
  }

  private boolean typeCode(List<LiveControl> boxes, Secret code) {
    codeTyped = true;
    return typist.typeCode(boxes, code);
  }

  private boolean type(LiveControl field, Secret secret) {
    begun.add(field.control().signature());
    if (field.control().facts().readOnly()) {
      Window.click(field.element()); // Some unlock only then, to keep a browser's autofill away.
    }
    boolean typed = typist.type(field, secret);
    if (typed) {
      field.element().press("End"); // A real key event, which carries no secret.
    }
    return typed;
  }

  // Looked for after typing, since typing can bring it about. A selector for a field means Enter.
  private Optional<ElementHandle> buttonFor(LiveControl field) {
    SurveyedPage page = window.survey();
    return new FormFinder(page.survey(), site)
        .submitFor(page.controlFor(field))
        .filter(button -> !button.isField())
        .map(button -> page.field(button).element());
  }

  /** Types and removes a real character, for a button that waits for one. */
  private void nudge(ElementHandle field, Survey before) {
    Object length = field.evaluate("field => field.value.length");
    field.press("0");
    if (!Objects.equals(length, field.evaluate("field => field.value.length"))) {
      field.press("Backspace");
    }
    awaitReaction(window.writes(), before);
  }

  /** Waits until the page has sent something, or has nothing new under way that could. */
  private void awaitReaction(int writes, Survey before) {
    Set<String> earlier =
        before.signs().timers().stream().map(PageFacts.Timer::key).collect(toSet());
    Predicate<PageFacts.Timer> isNew =
        timer -> !timer.again() && timer.millis() < 5000 && !earlier.contains(timer.key());
    for (int quiet = 0; quiet < QUIET_LOOKS && window.writes() == writes && !window.isOverdue(); ) {
      boolean pending =
          window
              .look(Pace.WAITING)
              .map(look -> look.survey().signs().timers().stream().anyMatch(isNew))
              .orElse(true);
      quiet = pending ? 0 : quiet + 1;
    }
  }
}
