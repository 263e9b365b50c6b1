package securebrowser.signin.teach;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import securebrowser.common.Secret;
import securebrowser.config.SiteStep;
import securebrowser.pages.ElementFacts;

/**
 * One thing that a person did.
 *
 * @param scene the page just before
 * @param selectors those that were found to match this element, the best first
 * @param places the addresses of the page and of the frames down to the element; for a field, then
 *     those to which its form can be sent
 * @param step the site file's own, if one types a secret into this field
 * @param text what an {@code ENTRY} left in its field, or the label of its option
 */
public record Act(
    Kind kind,
    Scene scene,
    ElementFacts element,
    List<String> selectors,
    List<String> places,
    Optional<SiteStep> step,
    Secret text) {

  /** The last three are the viewer's buttons. */
  public enum Kind {
    CLICK,
    ENTER_KEY,
    ENTRY,
    USER,
    PASS,
    CODE;

    /** For the last three, the key in a site file's {@code selectors}. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean isCredential() {
      return this == USER || this == PASS || this == CODE;
    }

    public boolean fillsField() {
      return this == ENTRY || isCredential();
    }
  }

  /** Whether it was a click beside every control, which left the page as it was. */
  boolean isIdleBefore(Scene after) {
    return kind == Kind.CLICK && !element.invitesClick() && after.equals(scene);
  }

  public Act as(Kind other, Secret entered) {
    return new Act(other, scene, element, selectors, places, step, entered);
  }
}
