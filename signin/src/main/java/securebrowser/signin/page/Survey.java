package securebrowser.signin.page;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Origin;
import securebrowser.common.Resources;
import securebrowser.common.Text;
import securebrowser.common.json.Json;

/**
 * One look at a page and its frames.
 *
 * @param all hidden controls too
 */
record Survey(
    Page page,
    String url,
    List<Control> all,
    String text,
    String title,
    boolean loading,
    boolean busy) {
  private static final String SCRIPT = Resources.text(Survey.class, "survey.js");
  private static final int MAX_FRAMES = 20;
  private static final int SHORT_TEXT = 600;

  static Survey of(Page page) {
    List<Control> controls = new ArrayList<>();
    Json main = Json.MISSING;
    StringBuilder text = new StringBuilder();
    for (Frame frame : page.frames().stream().limit(MAX_FRAMES).toList()) {
      try {
        boolean top = frame.parentFrame() == null;
        // A frame that has not loaded yet would make us wait for it.
        if (top || (!frame.url().isEmpty() && frame.frameElement().isVisible())) {
          Json facts = describe(frame, controls);
          main = top ? facts : main;
          text.append(facts.get("text").asString(""));
        }
      } catch (PlaywrightException | Failure navigating) {
        // The next look finds the new document.
      }
    }
    return new Survey(
        page,
        page.url(),
        controls,
        text.toString().strip(),
        main.get("title").asString(""),
        !main.isPresent() || main.get("loading").isTrue(),
        main.get("busy").isTrue());
  }

  Stream<Control> shown() {
    return all.stream().filter(control -> control.is("shown"));
  }

  Optional<Origin> origin() {
    return Origin.ofUrl(url);
  }

  /** The first visible match of a site file's selector, in any frame. */
  Optional<Control> find(String selector) {
    for (Frame frame : page.frames()) {
      try {
        ElementHandle match =
            frame.url().isEmpty() ? null : frame.querySelector(selector + " >> visible=true");
        if (match != null) {
          return Optional.of(
              new Control(frame, () -> match, -1, Json.object().put("text", selector)));
        }
      } catch (PlaywrightException e) {
        if (String.valueOf(e.getMessage())
            .matches("(?s).*(while parsing|not a valid selector|Unknown engine).*")) {
          throw new Failure(
              Text.quote(selector) + " in the site file is not a selector; correct it");
        }
      }
    }
    return Optional.empty();
  }

  /** This survey's facts about a field that was found in another way. */
  Control described(Control field) {
    return shown()
        .filter(
            control ->
                control.frame().equals(field.frame())
                    && control.get("tag").equals("input")
                    && Boolean.TRUE.equals(
                        control.element().evaluate("(a, b) => a === b", field.element())))
        .findFirst()
        .orElse(field);
  }

  /** An invisible captcha's badge asks nothing of anyone, and nor does a link to its terms. */
  boolean showsCaptcha() {
    return shown()
        .filter(control -> !control.isClickable() || control.get("tag").equals("div"))
        .anyMatch(
            control ->
                Words.CAPTCHA.in(control.words() + " " + control.get("link"))
                    && !control.get("link").contains("size=invisible"));
  }

  boolean isShort() {
    return text.length() < SHORT_TEXT;
  }

  String path() {
    return url.replaceAll("^https?://[^/]*|[?#].*", "");
  }

  /** A sign-out link often sits in a closed menu, so hidden ones count. */
  boolean offersSignOut() {
    return all.stream()
        .anyMatch(
            control ->
                control.isClickable()
                    && Words.SIGN_OUT.in(control.words() + " " + control.get("formNames")));
  }

  /** A short page that asks for patience or for an approval elsewhere. */
  boolean isInterstitial() {
    if (shown().count() > 4) {
      String prose =
          shown()
              .map(control -> control.get("text"))
              .reduce(text, (rest, label) -> rest.replace(label, ""));
      return isShort() && Words.SECOND_STEP.in(prose);
    }
    return isShort()
        && (busy
            || text.matches("(?s).*(…|\\.\\.\\.)\\s*")
            || Words.CHALLENGE.in(title + " " + text + " " + path())
            || Words.SECOND_STEP.in(text));
  }

  private static Json describe(Frame frame, List<Control> controls) {
    JSHandle result = frame.evaluateHandle(SCRIPT);
    Json facts = Json.parse(String.valueOf(result.evaluate("result => result.facts")));
    for (int i = 0; i < facts.get("controls").items().size(); i++) {
      int index = i;
      controls.add(
          new Control(
              frame,
              () -> result.evaluateHandle("(result, i) => result.nodes[i]", index).asElement(),
              index,
              facts.get("controls").get(index)));
    }
    return facts;
  }
}
