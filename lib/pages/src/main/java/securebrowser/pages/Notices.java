package securebrowser.pages;

import java.util.List;
import java.util.Optional;

/**
 * What a site tells someone whose sign-in cannot go on in this page. An account's page tells
 * neither, whatever its users have written.
 */
public record Notices(Survey page) {
  public boolean linkWasSent() {
    return says(SignInPhrases.LINK_WAS_SENT);
  }

  /** Whether the site says that it will not let this browser in. */
  public boolean refusesTheBrowser() {
    boolean forbidden = page.load().status() == 403 && page.fields().findAny().isEmpty();
    return says(SignInPhrases.BOT_CHECK) || (forbidden && !page.offersSignOut());
  }

  /** The one button with which a link's page keeps a mail scanner from spending the link. */
  public Optional<Control> confirmation() {
    List<Control> buttons =
        page.buttons()
            .filter(Control::isAction)
            .filter(it -> it.says(Keywords.SIGN_IN) || SignInPhrases.GO_ON.in(it.facts().text()))
            .toList();
    return buttons.size() == 1 && page.fields().findAny().isEmpty() && !page.offersSignOut()
        ? Optional.of(buttons.get(0))
        : Optional.empty();
  }

  private boolean says(SignInPhrases phrases) {
    return !page.offersSignOut() && phrases.in(page.signs().title() + "\n" + page.prose());
  }
}
