package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.PlaywrightException;
import java.util.Objects;
import java.util.Optional;
import securebrowser.common.Secret;
import securebrowser.settings.Site;
import securebrowser.signin.survey.Form;
import securebrowser.signin.survey.FormFinder;

/**
 * Fills in a form and sends it. Each kind of secret is sent once: a retry could lock the account.
 */
final class Filler {
  private static final String SUBMIT =
      "field => field.form && HTMLFormElement.prototype.requestSubmit.call(field.form)";

  private final Site site;
  private final Window window;
  private final Credentials credentials;
  private final Typist typist;
  private Optional<Secret> password = Optional.empty();
  private boolean codeTyped;

  Filler(Site site, Window window, Credentials credentials) {
    this.site = site;
    this.window = window;
    this.credentials = credentials;
    this.typist = new Typist(site);
  }

  /** The password, once it has been typed. */
  Optional<Secret> password() {
    return password;
  }

  boolean codeTyped() {
    return codeTyped;
  }

  /** Returns false, with nothing sent, if the page took the focus away or replaced a field. */
  boolean send(Form form, SurveyedPage page) {
    return fill(form, page, true);
  }

  /** For a person, who sends the form after the captcha beside it. */
  void prepare(Form form, SurveyedPage page) {
    fill(form, page, false);
  }

  private boolean fill(Form form, SurveyedPage page, boolean send) {
    form.fields().stream().map(page::field).forEach(typist::check);
    boolean named = site.secrets().flatMap(Site.Secrets::username).isPresent();
    if (form.user().isPresent()
        && (named || form.password().isEmpty())
        && !fill(page.field(form.user().get()), credentials.username())) {
      return false;
    }
    if (form.password().isPresent()) {
      password = password.or(() -> Optional.of(credentials.password()));
      if (!fill(page.field(form.password().get()), password.get())) {
        return false;
      }
    }
    int requests = window.requests();
    if (!form.code().isEmpty()) {
      Optional<Secret> code = credentials.code();
      if (code.isEmpty() && form.password().isEmpty()) {
        throw new NeedsHuman(
            "the site asks for a second factor; set secrets.totp, or use --code-wait");
      }
      codeTyped = code.isPresent();
      window.pause();
      requests = window.requests();
      window.acted();
      if (codeTyped
          && !typist.typeCode(form.code().stream().map(page::field).toList(), code.get())) {
        return false;
      }
      // Many code fields send themselves at the last digit.
      for (int i = 0; i < 10 && window.requests() == requests; i++) {
        window.pause();
      }
    }
    if (send && (window.requests() == requests || form.password().isPresent())) {
      submit(page.field(form.last()));
    }
    return true;
  }

  private boolean fill(Field field, Secret secret) {
    boolean typed = typist.type(field, secret);
    if (typed) {
      field.element().press("End"); // A real key event, which carries no secret.
    }
    return typed;
  }

  private void submit(Field field) {
    try {
      Optional<ElementHandle> button = buttonFor(field);
      if (button.filter(found -> !found.isEnabled()).isPresent()) {
        nudge(field.element());
      }
      typist.check(field);
      window.acted();
      if (button.filter(ElementHandle::isEnabled).isPresent()) {
        Window.click(button.get());
        return;
      }
      int requests = window.requests();
      field.element().press("Enter");
      for (int i = 0; i < 25 && window.requests() == requests; i++) {
        window.pause();
      }
      // A form with two fields and no button ignores Enter.
      if (window.requests() == requests && field.element().isVisible()) {
        field.element().evaluate(SUBMIT);
      }
    } catch (PlaywrightException pageMovedOn) {
      // The next look shows where it went.
    }
  }

  // Looked for after typing, since typing can bring it about.
  private Optional<ElementHandle> buttonFor(Field field) {
    SurveyedPage page = new SurveyedPage(field.frame().page(), site);
    return new FormFinder(page.survey(), site.selectors())
        .submitFor(page.controlFor(field))
        .map(button -> page.field(button).element());
  }

  /** Types and removes a real character, for a button that waits for one. */
  private void nudge(ElementHandle field) {
    Object length = field.evaluate("field => field.value.length");
    field.press("0");
    if (!Objects.equals(length, field.evaluate("field => field.value.length"))) {
      field.press("Backspace");
    }
    for (int i = 0; i < 10; i++) {
      window.pause();
    }
  }
}
